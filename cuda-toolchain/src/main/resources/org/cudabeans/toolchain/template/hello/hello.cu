// The smallest CUDA program: every thread says where it is in the grid.
#include <cstdio>

#include "cuda_check.h"

__device__ int greetings = 0;

__global__ void hello() {
    printf("Hello from block %u, thread %u\n", blockIdx.x, threadIdx.x);
    atomicAdd(&greetings, 1);
}

int main() {
    const int blocks = 2;
    const int threadsPerBlock = 4;

    hello<<<blocks, threadsPerBlock>>>();
    CUDA_CHECK(cudaGetLastError());
    // A kernel's printf shows only once the host has waited for it.
    CUDA_CHECK(cudaDeviceSynchronize());

    int counted = 0;
    CUDA_CHECK(cudaMemcpyFromSymbol(&counted, greetings, sizeof counted));
    if (counted != blocks * threadsPerBlock) {
        std::printf("FAILED: %d of %d threads ran\n", counted, blocks * threadsPerBlock);
        return 1;
    }
    std::printf("PASSED\n");
    return 0;
}
