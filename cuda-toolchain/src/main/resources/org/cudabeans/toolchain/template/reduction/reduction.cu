// Sums an array in four steps: within a thread, within a warp, within a block, across blocks.
#include <cstdio>
#include <numeric>
#include <vector>

#include "cuda_check.h"

constexpr int WARP_SIZE = 32;
constexpr int THREADS_PER_BLOCK = 256;
constexpr int WARPS_PER_BLOCK = THREADS_PER_BLOCK / WARP_SIZE;

// All 32 lanes must call this. Lane 0 gets the sum.
__device__ int warpSum(int value) {
    for (int distance = WARP_SIZE / 2; distance > 0; distance /= 2) {
        value += __shfl_down_sync(0xffffffff, value, distance);
    }
    return value;
}

__global__ void reduce(const int *values, int n, int *total) {
    __shared__ int warpSums[WARPS_PER_BLOCK];
    int lane = threadIdx.x % WARP_SIZE;
    int warp = threadIdx.x / WARP_SIZE;

    // A grid-stride loop covers any n with a grid of any size.
    int sum = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        sum += values[i];
    }

    sum = warpSum(sum);
    if (lane == 0) {
        warpSums[warp] = sum;
    }
    __syncthreads();

    if (warp == 0) {
        sum = warpSum(lane < WARPS_PER_BLOCK ? warpSums[lane] : 0);
        if (lane == 0) {
            atomicAdd(total, sum);
        }
    }
}

int main() {
    const int n = 1000000;
    std::vector<int> values(n);
    for (int i = 0; i < n; i++) {
        values[i] = i % 101;
    }

    int *deviceValues, *deviceTotal;
    CUDA_CHECK(cudaMalloc(&deviceValues, n * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&deviceTotal, sizeof(int)));
    CUDA_CHECK(cudaMemcpy(deviceValues, values.data(), n * sizeof(int), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemset(deviceTotal, 0, sizeof(int)));

    const int blocks = 64;
    reduce<<<blocks, THREADS_PER_BLOCK>>>(deviceValues, n, deviceTotal);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());

    int total = 0;
    CUDA_CHECK(cudaMemcpy(&total, deviceTotal, sizeof total, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(deviceValues));
    CUDA_CHECK(cudaFree(deviceTotal));
    std::printf("The sum of %d values is %d\n", n, total);

    const int expected = std::accumulate(values.begin(), values.end(), 0);
    if (total != expected) {
        std::printf("FAILED: expected %d\n", expected);
        return 1;
    }
    std::printf("PASSED\n");
    return 0;
}
