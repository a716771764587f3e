// Each kernel's comment says where it must run when the warp executor is asked for.
#include <cassert>
#include <cstdio>

__global__ void locks(int *data) { // threads, because a loop may be waiting
    while (atomicCAS(data, 0, 1) != 0) {
    }
    atomicAdd(data + 1, 1);
    atomicExch(data, 0);
}

__global__ void spinsThroughSharedMemory(int *data) { // threads, because a loop may be waiting
    __shared__ int seen;
    do {
        __syncthreads();
        if (threadIdx.x == 0) {
            seen = atomicAdd(data, 1);
        }
        __syncthreads();
    } while (seen < 3);
}

__global__ void countsWithAtomics(int *data) { // warps
    for (int i = threadIdx.x; i < 200; i += blockDim.x) {
        data[2 + atomicAdd(data, 1) % 2] = 5;
    }
}

__global__ void meetsInBothBranches(int *data) { // threads, because the lanes of a warp may be apart
    if (threadIdx.x % 2 == 0) {
        data[threadIdx.x] = __shfl_xor_sync(~0u, threadIdx.x, 1);
    } else {
        asm volatile("shfl.sync.bfly.b32 %0, 7, 1, 31, -1;" : "=r"(data[threadIdx.x]));
    }
}

__global__ void firstWarpReduces(int *data) { // warps
    int sum = threadIdx.x;
    if (threadIdx.x / warpSize == 0) {
        sum += __shfl_down_sync(~0u, sum, 16);
    }
    __syncthreads();
    data[threadIdx.x] = sum;
}

__global__ void someLeaveEarly(int *data) { // warps
    assert(data != nullptr);
    if (threadIdx.x > 40) {
        return;
    }
    data[threadIdx.x] = threadIdx.x;
    __syncthreads();
    data[64 + threadIdx.x] = data[40 - threadIdx.x];
}

__global__ void transposes(int *data) { // threads, because it has matrix instructions
    asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(data[threadIdx.x]) : "r"(threadIdx.x));
}

__noinline__ __device__ int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

__global__ void recurses(int *data) { // threads, because it has recursion
    data[threadIdx.x] = fibonacci(threadIdx.x % 8);
}

__global__ void callsTheMathLibrary(int *data) { // warps
    data[threadIdx.x] = 1000 * (pow(1.1, threadIdx.x) + sin(1e9 * threadIdx.x) + cosf(1e6f * threadIdx.x));
}

int main() {
    int *data;
    cudaMallocManaged(&data, 128 * sizeof *data);
    for (auto kernel : {locks, spinsThroughSharedMemory, countsWithAtomics, meetsInBothBranches,
                        firstWarpReduces, someLeaveEarly, transposes, recurses, callsTheMathLibrary}) {
        cudaMemset(data, 0, 128 * sizeof *data);
        kernel<<<1, 64>>>(data);
        unsigned digest = cudaDeviceSynchronize();
        for (int i = 0; i < 128; i++) {
            digest = digest * 33 + data[i];
        }
        printf("%08x\n", digest);
    }
}
