// Blocks that wait for later blocks, with and without a cooperative launch.
#include "show.cuh"

#include <cooperative_groups.h>

__device__ unsigned arrived;

__device__ void barrierByHand(unsigned round) {
    __syncthreads();
    if (threadIdx.x == 0) {
        __threadfence();
        atomicAdd(&arrived, 1);
        while (*(volatile unsigned *)&arrived < (round + 1) * gridDim.x) {
        }
    }
    __syncthreads();
}

// In each round every value moves on by one block.
template <bool BY_HAND> __global__ void rotate(volatile int *values, int rounds) {
    int count = gridDim.x * blockDim.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    values[i] = i;
    for (int step = 0, value; step < 2 * rounds; step++) {
        BY_HAND ? barrierByHand(step) : cooperative_groups::this_grid().sync();
        if (step % 2 == 0) {
            value = values[(i + blockDim.x) % count];
        } else {
            values[i] = value;
        }
    }
}

__global__ void waitForTheLast(int *flag, int *sum) {
    if (blockIdx.x == gridDim.x - 1) {
        atomicExch(flag, 1);
    }
    while (atomicAdd(flag, 0) == 0) {
    }
    atomicAdd(sum, 1);
}

__global__ void isCooperative(int *answer) {
    *answer = cooperative_groups::this_grid().is_valid();
}

int main() {
    int *values, rounds = 5;
    cudaMallocManaged(&values, 120 * 128 * sizeof *values);
    void *arguments[] = {&values, &rounds};
    rotate<true><<<120, 128>>>(values, rounds);
    cudaDeviceSynchronize();
    printf("by hand: %d %d\n", values[0], values[120 * 128 - 1]);
    SHOW(cudaLaunchCooperativeKernel((void *)rotate<false>, 100, 96, arguments));
    cudaDeviceSynchronize();
    printf("grid.sync: %d %d\n", values[0], values[100 * 96 - 1]);
    SHOW(cudaLaunchCooperativeKernel((void *)rotate<false>, 100000, 96, arguments));

    values[0] = values[1] = 0;
    waitForTheLast<<<40, 64>>>(values, values + 1);

    cudaLaunchAttribute cooperative = {cudaLaunchAttributeCooperative};
    cooperative.val.cooperative = 1;
    cudaLaunchConfig_t configuration = {1, 1, 0, 0, &cooperative, 1};
    cudaLaunchKernelEx(&configuration, isCooperative, values + 2);
    SHOW(cudaDeviceSynchronize());
    printf("waited %d, valid %d\n", values[1], values[2]);
}
