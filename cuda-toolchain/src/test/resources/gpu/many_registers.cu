// Launches a block that needs more registers than there are, then finds the largest that fits.
#include <cstdio>

__global__ void hungry(float *data, int rounds) {
    float kept[100];
#pragma unroll
    for (int i = 0; i < 100; i++) kept[i] = data[i * 1024 + threadIdx.x];
    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (int i = 0; i < 100; i++) kept[i] = kept[i] * kept[(i + 7) % 100] + 1.0f;
    }
#pragma unroll
    for (int i = 0; i < 100; i++) data[i * 1024 + threadIdx.x] = kept[i];
}

int main() {
    float *data;
    cudaMalloc(&data, 100 * 1024 * sizeof(float));
    hungry<<<1, 1024>>>(data, 1);
    fprintf(stderr, "%s\n", cudaGetErrorString(cudaGetLastError()));

    cudaFuncAttributes kernel;
    cudaFuncGetAttributes(&kernel, hungry);
    printf("runtime: %d registers, %d threads\n", kernel.numRegs, kernel.maxThreadsPerBlock);
}
