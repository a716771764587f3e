#include <cassert>
#include <cstdio>
#include <cstring>
#include <unistd.h>

struct Pair {
    int index;
    float half;
};

__device__ float blend(float value, const Pair &pair) {
    float sum = value + pair.half; // blend
    return sum;
}

__global__ void reverse(float *out, int limit) {
    __shared__ float tile[32];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    Pair pair = {i, 0.5f * i};
    tile[threadIdx.x] = i; // store
    __syncthreads();
    float result = blend(tile[31 - threadIdx.x], pair); // call
    assert(i < limit);                                  // assertion
    out[i] = result;                                    // result
}

__global__ void spin(volatile int *turns) {
    while (*turns >= 0) { // spin
        *turns = 1;       // turn
    }
}

int main(int argc, char **argv) {
    const char *way = argc > 1 ? argv[1] : "";
    const int blocks = strcmp(way, "million") == 0 ? 32768 : 4, n = 32 * blocks;
    float *out, last = 0;
    cudaMalloc(&out, (n - (strcmp(way, "short") == 0)) * sizeof *out);
    if (strcmp(way, "spin") == 0) {
        cudaMemset(out, 0, sizeof *out);
        spin<<<1, 1>>>((int *)out);
    }
    reverse<<<blocks, 32>>>(strcmp(way, "null") == 0 ? nullptr : out, n - (strcmp(way, "assert") == 0)); // launch
    if (strcmp(way, "host") == 0) {
        last = out[0]; // host
    }
    cudaMemcpy(&last, out + n - 1, sizeof last, cudaMemcpyDeviceToHost); // fetch
    cudaFree(out);
    bool right = last == n - 32 + 0.5f * (n - 1);
    puts(right ? "PASSED" : "FAILED");
    return !right;
}
