// Adds two vectors on the device, with one thread for each element.
#include <cstdio>
#include <vector>

#include "cuda_check.h"

__global__ void vectorAdd(const float *a, const float *b, float *sum, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) { // The last block reaches past the end.
        sum[i] = a[i] + b[i];
    }
}

int main() {
    const int n = 100000;
    const size_t bytes = n * sizeof(float);
    std::vector<float> a(n), b(n), sum(n);
    for (int i = 0; i < n; i++) {
        a[i] = 0.5f * i;
        b[i] = 2.0f * i + 1.0f;
    }

    // The device has its own memory, so the inputs are copied there.
    float *deviceA, *deviceB, *deviceSum;
    CUDA_CHECK(cudaMalloc(&deviceA, bytes));
    CUDA_CHECK(cudaMalloc(&deviceB, bytes));
    CUDA_CHECK(cudaMalloc(&deviceSum, bytes));
    CUDA_CHECK(cudaMemcpy(deviceA, a.data(), bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(deviceB, b.data(), bytes, cudaMemcpyHostToDevice));

    const int threadsPerBlock = 256;
    const int blocks = (n + threadsPerBlock - 1) / threadsPerBlock;
    std::printf("Adding %d elements in %d blocks of %d threads\n", n, blocks, threadsPerBlock);
    vectorAdd<<<blocks, threadsPerBlock>>>(deviceA, deviceB, deviceSum, n);
    CUDA_CHECK(cudaGetLastError());      // Did the kernel start?
    CUDA_CHECK(cudaDeviceSynchronize()); // Did it finish without a fault?

    CUDA_CHECK(cudaMemcpy(sum.data(), deviceSum, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(deviceA));
    CUDA_CHECK(cudaFree(deviceB));
    CUDA_CHECK(cudaFree(deviceSum));

    for (int i = 0; i < n; i++) {
        if (sum[i] != a[i] + b[i]) {
            std::printf("FAILED: sum[%d] is %g, expected %g\n", i, sum[i], a[i] + b[i]);
            return 1;
        }
    }
    std::printf("PASSED\n");
    return 0;
}
