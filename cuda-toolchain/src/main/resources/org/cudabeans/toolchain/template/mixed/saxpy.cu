// The CUDA half: the kernel, and a plain function that C++ code can call to launch it.
#include "saxpy.h"

#include "cuda_check.h"

__global__ void saxpyKernel(float a, const float *x, float *y, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        y[i] = a * x[i] + y[i];
    }
}

void saxpy(float a, const std::vector<float> &x, std::vector<float> &y) {
    const int n = static_cast<int>(x.size());
    if (n == 0) {
        return; // A grid of no blocks is an error.
    }

    const size_t bytes = n * sizeof(float);
    float *deviceX, *deviceY;
    CUDA_CHECK(cudaMalloc(&deviceX, bytes));
    CUDA_CHECK(cudaMalloc(&deviceY, bytes));
    CUDA_CHECK(cudaMemcpy(deviceX, x.data(), bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(deviceY, y.data(), bytes, cudaMemcpyHostToDevice));

    const int threadsPerBlock = 256;
    const int blocks = (n + threadsPerBlock - 1) / threadsPerBlock;
    saxpyKernel<<<blocks, threadsPerBlock>>>(a, deviceX, deviceY, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());

    CUDA_CHECK(cudaMemcpy(y.data(), deviceY, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(deviceX));
    CUDA_CHECK(cudaFree(deviceY));
}
