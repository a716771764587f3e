// Matrix multiply through shared-memory tiles, with sizes that are not multiples of the tile.
#include <cstdio>
#include <vector>

constexpr int TILE = 16;

__global__ void matmul(const float *a, const float *b, float *c, int m, int n, int k) {
    __shared__ float tileA[TILE][TILE];
    __shared__ float tileB[TILE][TILE];
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * TILE + ty, col = blockIdx.x * TILE + tx;
    float sum = 0.0f;
    for (int base = 0; base < k; base += TILE) {
        tileA[ty][tx] = (row < m && base + tx < k) ? a[row * k + base + tx] : 0.0f;
        tileB[ty][tx] = (col < n && base + ty < k) ? b[(base + ty) * n + col] : 0.0f;
        __syncthreads();
        for (int i = 0; i < TILE; i++)
            sum += tileA[ty][i] * tileB[i][tx];
        __syncthreads();
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}

int main() {
    const int m = 45, n = 38, k = 70;
    std::vector<float> a(m * k), b(k * n), c(m * n);
    for (int i = 0; i < m * k; i++)
        a[i] = (i * 7 % 13 - 5) * 0.5f;
    for (int i = 0; i < k * n; i++)
        b[i] = (i * 5 % 11 - 4) * 0.5f;

    float *d_a, *d_b, *d_c;
    cudaMalloc(&d_a, a.size() * sizeof(float));
    cudaMalloc(&d_b, b.size() * sizeof(float));
    cudaMalloc(&d_c, c.size() * sizeof(float));
    cudaMemcpy(d_a, a.data(), a.size() * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemcpy(d_b, b.data(), b.size() * sizeof(float), cudaMemcpyHostToDevice);

    dim3 grid((n + TILE - 1) / TILE, (m + TILE - 1) / TILE);
    matmul<<<grid, dim3(TILE, TILE)>>>(d_a, d_b, d_c, m, n, k);
    cudaMemcpy(c.data(), d_c, c.size() * sizeof(float), cudaMemcpyDeviceToHost);

    double weighted = 0;
    for (int i = 0; i < m * n; i++)
        weighted += c[i] * (i % 17 + 1);
    for (int r = 0; r < m; r += 11)
        printf("row %2d: %7.2f %7.2f %7.2f\n", r, c[r * n], c[r * n + 16], c[r * n + n - 1]);
    printf("weighted sum %.2f\n", weighted);

    cudaFree(d_a);
    cudaFree(d_b);
    cudaFree(d_c);
    return 0;
}
