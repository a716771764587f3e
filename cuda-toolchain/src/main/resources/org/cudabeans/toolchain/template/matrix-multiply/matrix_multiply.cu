// Multiplies two square matrices. Each block computes one tile of the product, and reads its
// inputs through shared memory so that global memory is read TILE times less often.
#include <cmath>
#include <cstdio>
#include <vector>

#include "cuda_check.h"

constexpr int TILE = 16;

__global__ void multiply(const float *a, const float *b, float *product, int n) {
    __shared__ float tileA[TILE][TILE];
    __shared__ float tileB[TILE][TILE];

    int x = threadIdx.x;
    int y = threadIdx.y;
    int row = blockIdx.y * TILE + y;
    int column = blockIdx.x * TILE + x;

    float sum = 0.0f;
    for (int start = 0; start < n; start += TILE) {
        // Threads outside the matrix load zeros: all of them must reach the barriers.
        tileA[y][x] = row < n && start + x < n ? a[row * n + start + x] : 0.0f;
        tileB[y][x] = column < n && start + y < n ? b[(start + y) * n + column] : 0.0f;
        __syncthreads(); // The tiles are complete.

        for (int k = 0; k < TILE; k++) {
            sum += tileA[y][k] * tileB[k][x];
        }
        __syncthreads(); // The tiles may be overwritten.
    }
    if (row < n && column < n) {
        product[row * n + column] = sum;
    }
}

static bool isProduct(const float *a, const float *b, const float *product, int n) {
    for (int row = 0; row < n; row++) {
        for (int column = 0; column < n; column++) {
            double expected = 0.0;
            for (int k = 0; k < n; k++) {
                expected += double(a[row * n + k]) * b[k * n + column];
            }
            float actual = product[row * n + column];
            // Written so that a NaN fails too.
            if (!(std::fabs(actual - expected) <= 1e-4 * std::fabs(expected))) {
                std::printf("FAILED: [%d][%d] is %g, expected %g\n", row, column, actual, expected);
                return false;
            }
        }
    }
    return true;
}

int main() {
    const int n = 200;
    const size_t bytes = n * n * sizeof(float);
    std::vector<float> a(n * n), b(n * n), product(n * n);
    for (int i = 0; i < n * n; i++) {
        a[i] = 0.1f * (i % 13);
        b[i] = 0.1f * (i % 17);
    }

    float *deviceA, *deviceB, *deviceProduct;
    CUDA_CHECK(cudaMalloc(&deviceA, bytes));
    CUDA_CHECK(cudaMalloc(&deviceB, bytes));
    CUDA_CHECK(cudaMalloc(&deviceProduct, bytes));
    CUDA_CHECK(cudaMemcpy(deviceA, a.data(), bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(deviceB, b.data(), bytes, cudaMemcpyHostToDevice));

    // The first launch also loads the kernel, so the second is the one to time.
    const int tiles = (n + TILE - 1) / TILE;
    const dim3 grid(tiles, tiles);
    const dim3 block(TILE, TILE);
    multiply<<<grid, block>>>(deviceA, deviceB, deviceProduct, n);
    CUDA_CHECK(cudaGetLastError());

    cudaEvent_t start, stop;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));
    CUDA_CHECK(cudaEventRecord(start));
    multiply<<<grid, block>>>(deviceA, deviceB, deviceProduct, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaEventRecord(stop));
    CUDA_CHECK(cudaEventSynchronize(stop));

    float milliseconds = 0.0f;
    CUDA_CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
    std::printf("Multiplied two %d x %d matrices in %.3f ms\n", n, n, milliseconds);

    CUDA_CHECK(cudaMemcpy(product.data(), deviceProduct, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));
    CUDA_CHECK(cudaFree(deviceA));
    CUDA_CHECK(cudaFree(deviceB));
    CUDA_CHECK(cudaFree(deviceProduct));

    if (!isProduct(a.data(), b.data(), product.data(), n)) {
        return 1;
    }
    std::printf("PASSED\n");
    return 0;
}
