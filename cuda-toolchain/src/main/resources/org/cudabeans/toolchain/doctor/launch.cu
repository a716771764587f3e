// The doctor's test launch: it exits with 0 only if a kernel ran and its result is right.
#include <cstdio>

__global__ void count(int *threads) {
    atomicAdd(threads, 1);
}

int main() {
    const int blocks = 4;
    const int threadsPerBlock = 64;
    int *deviceCount = nullptr;
    int counted = 0;
    cudaDeviceProp device;

    cudaGetDeviceProperties(&device, 0);
    cudaMalloc(&deviceCount, sizeof counted);
    cudaMemset(deviceCount, 0, sizeof counted);
    count<<<blocks, threadsPerBlock>>>(deviceCount);
    cudaMemcpy(&counted, deviceCount, sizeof counted, cudaMemcpyDeviceToHost);
    cudaFree(deviceCount);

    const cudaError_t error = cudaGetLastError();
    if (error != cudaSuccess) {
        std::printf("%s\n", cudaGetErrorString(error));
        return 1;
    }
    std::printf("%d of %d threads ran on the %s\n", counted, blocks * threadsPerBlock, device.name);
    return counted == blocks * threadsPerBlock ? 0 : 1;
}
