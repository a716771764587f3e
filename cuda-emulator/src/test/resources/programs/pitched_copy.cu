// Pitched allocations with cudaMemcpy2D and cudaMemset2D, including a copy of a sub-rectangle.
#include <cstdio>

constexpr int WIDTH = 13, HEIGHT = 9;

__host__ __device__ int *rowOf(int *base, size_t pitch, int y) {
    return reinterpret_cast<int *>(reinterpret_cast<char *>(base) + y * pitch);
}

__global__ void addRowNumber(int *image, size_t pitch) {
    int x = threadIdx.x, y = blockIdx.x;
    if (x < WIDTH)
        rowOf(image, pitch, y)[x] += 100 * y;
}

int main() {
    const size_t rowBytes = WIDTH * sizeof(int);
    int host[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            host[y][x] = x + 1;

    int *d_source, *d_target;
    size_t sourcePitch, targetPitch;
    cudaMallocPitch(&d_source, &sourcePitch, rowBytes, HEIGHT);
    cudaMallocPitch(&d_target, &targetPitch, rowBytes, HEIGHT);
    cudaMemcpy2D(d_source, sourcePitch, host, rowBytes, rowBytes, HEIGHT, cudaMemcpyHostToDevice);
    addRowNumber<<<HEIGHT, 32>>>(d_source, sourcePitch);

    // Clear the target, set its first two columns to -1, then paste in a 6x4 patch.
    cudaMemset2D(d_target, targetPitch, 0, rowBytes, HEIGHT);
    cudaMemset2D(d_target, targetPitch, 0xff, 2 * sizeof(int), HEIGHT);
    cudaMemcpy2D(rowOf(d_target, targetPitch, 2) + 5, targetPitch,
                 rowOf(d_source, sourcePitch, 4) + 1, sourcePitch, 6 * sizeof(int), 4,
                 cudaMemcpyDeviceToDevice);
    cudaMemcpy2D(host, rowBytes, d_target, targetPitch, rowBytes, HEIGHT, cudaMemcpyDeviceToHost);

    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++)
            printf("%4d", host[y][x]);
        printf("\n");
    }
    cudaFree(d_source);
    cudaFree(d_target);
    return 0;
}
