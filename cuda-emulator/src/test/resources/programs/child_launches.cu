// nvcc: -rdc=true
#include "show.cuh"

__device__ int digits, leaves;

struct Wide {
    double values[40];
};

__global__ void append(int digit) {
    digits = digits * 10 + digit;
}

__global__ void appendThroughChild(int digit) {
    append<<<1, 1>>>(digit);
    append<<<1, 1, 0, cudaStreamTailLaunch>>>(digit + 1);
}

__global__ void ordered() {
    append<<<1, 1, 0, cudaStreamTailLaunch>>>(7);
    cudaStream_t first, second;
    cudaEvent_t between;
    cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
    cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
    cudaEventCreateWithFlags(&between, cudaEventDisableTiming);
    appendThroughChild<<<1, 1, 0, first>>>(1);
    append<<<1, 1, 0, first>>>(3);
    cudaEventRecord(between, first);
    cudaStreamWaitEvent(second, between);
    append<<<1, 1, 0, second>>>(4);
    cudaEventDestroy(between);
    cudaStreamDestroy(first);
    cudaStreamDestroy(second);
}

__global__ void tree(int depth, Wide wide) {
    extern __shared__ int scratch[];
    scratch[threadIdx.x] = wide.values[39];
    __syncthreads();
    if (depth == 0) {
        atomicAdd(&leaves, scratch[1 - threadIdx.x]);
    } else {
        tree<<<1, 2, 2 * sizeof(int), cudaStreamFireAndForget>>>(depth - 1, wide);
    }
}

__global__ void release(int *block) {
    printf("child reads %d\n", block[1]);
    printf("free: %s\n", cudaGetErrorName(cudaFree(block)));
}

__global__ void calls(int *memory) {
    append<<<1, 2048>>>(9);
    printf("peek: %s\n", cudaGetErrorName(cudaPeekAtLastError()));
    printf("get: %s\n", cudaGetErrorString(cudaGetLastError()));
    printf("again: %d\n", cudaGetLastError());
    int device = -1, warp = 0, *block;
    cudaGetDevice(&device);
    cudaDeviceGetAttribute(&warp, cudaDevAttrWarpSize, device);
    printf("device %d, warp %d\n", device, warp);
    printf("malloc: %d\n", cudaMalloc(&block, 16));
    block[1] = 5;
    printf("memset: %d\n", cudaMemsetAsync(memory, 0x12, 16));
    printf("memcpy: %d\n", cudaMemcpyAsync(memory + 4, memory, 16, cudaMemcpyDeviceToDevice));
    release<<<1, 1>>>(block);
}

int main() {
    int value;
    ordered<<<1, 1>>>();
    append<<<1, 1>>>(8);
    cudaMemcpyFromSymbol(&value, digits, sizeof value);
    printf("order %d\n", value);
    Wide wide = {};
    wide.values[39] = 3;
    tree<<<2, 2, 2 * sizeof(int)>>>(6, wide);
    cudaMemcpyFromSymbol(&value, leaves, sizeof value);
    printf("leaves %d\n", value);
    int *memory;
    cudaMalloc(&memory, 32);
    calls<<<1, 1>>>(memory);
    SHOW(cudaDeviceSynchronize());
}
