// 2D and 3D launches whose grids overhang the data, so edge blocks are only partly used.
#include <cstdio>
#include <vector>

__global__ void fill2d(int *out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height)
        out[y * width + x] = 3 * x + 100 * y + blockIdx.y * gridDim.x + blockIdx.x;
}

__global__ void fill3d(int *out, int nx, int ny, int nz) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x >= nx || y >= ny || z >= nz)
        return;
    int inBlock = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    out[(z * ny + y) * nx + x] = x * y - z + 1000 * inBlock + gridDim.z;
}

static int ceilDiv(int a, int b) {
    return (a + b - 1) / b;
}

static void report(const char *name, const int *d_data, int n) {
    std::vector<int> h(n);
    cudaMemcpy(h.data(), d_data, n * sizeof(int), cudaMemcpyDeviceToHost);
    unsigned hash = 0;
    for (int v : h)
        hash = hash * 31 + v;
    printf("%s: first %d, middle %d, last %d, hash %08x\n", name, h[0], h[n / 2], h[n - 1], hash);
}

int main() {
    const int width = 53, height = 37, nx = 19, ny = 11, nz = 7;
    int *d_plane, *d_volume;
    cudaMalloc(&d_plane, width * height * sizeof(int));
    cudaMalloc(&d_volume, nx * ny * nz * sizeof(int));

    dim3 block2(16, 8), grid2(ceilDiv(width, 16), ceilDiv(height, 8));
    fill2d<<<grid2, block2>>>(d_plane, width, height);
    report("2D", d_plane, width * height);

    dim3 block3(8, 4, 3), grid3(ceilDiv(nx, 8), ceilDiv(ny, 4), ceilDiv(nz, 3));
    fill3d<<<grid3, block3>>>(d_volume, nx, ny, nz);
    report("3D", d_volume, nx * ny * nz);

    cudaFree(d_plane);
    cudaFree(d_volume);
    return 0;
}
