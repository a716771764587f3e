// Multiplies random matrices whose sums must be rounded. Each line has the types, an element of
// A * B + C, and that element of |A| * |B| + |C|, by which a difference between devices is judged.
// The argument is the number of tiles for each type.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cuda_bf16.h>
#include <mma.h>
#include <random>

using namespace nvcuda;

constexpr int SIDE = 16;

template <class Input, class Sum, int K> struct alignas(32) Tile {
    Input a[SIDE][K], b[SIDE][K];
    Sum c[SIDE][SIDE], d[SIDE][SIDE];
};

template <class Precision, class Input, class Sum, int K> __global__ void multiply(Tile<Input, Sum, K> *tile) {
    wmma::fragment<wmma::matrix_a, SIDE, SIDE, K, Precision, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, SIDE, SIDE, K, Precision, wmma::col_major> b;
    wmma::fragment<wmma::accumulator, SIDE, SIDE, K, Sum> sum;
    wmma::load_matrix_sync(a, tile->a[0], K);
    wmma::load_matrix_sync(b, tile->b[0], K);
    wmma::load_matrix_sync(sum, tile->c[0], SIDE, wmma::mem_row_major);
    wmma::mma_sync(sum, a, b, sum);
    wmma::store_matrix_sync(tile->d[0], sum, SIDE, wmma::mem_row_major);
}

std::mt19937 generator;

// Even lines are positive, since truncation loses most where nothing cancels.
float draw(int line) {
    float magnitude = ldexpf(generator() >> 8, -24);
    magnitude = ldexpf(magnitude, line % 4 < 2 ? 0 : generator() % 6);
    return line % 2 == 1 && generator() % 2 ? -magnitude : magnitude;
}

template <class Precision, class Input, class Sum, int K> void compare(const char *types, int tiles) {
    Tile<Input, Sum, K> *tile;
    cudaMallocManaged(&tile, sizeof *tile);
    while (tiles-- > 0) {
        for (int line = 0; line < SIDE; line++) {
            for (Input &value : tile->a[line]) value = draw(line);
            for (Input &value : tile->b[line]) value = draw(line);
            for (Sum &value : tile->c[line]) value = 16 * draw(line);
        }
        multiply<Precision><<<1, 32>>>(tile);
        cudaDeviceSynchronize();
        for (int row = 0; row < SIDE; row++) {
            for (int column = 0; column < SIDE; column++) {
                double scale = fabs(float(tile->c[row][column]));
                for (int k = 0; k < K; k++) scale += fabs(double(float(tile->a[row][k])) * float(tile->b[column][k]));
                printf("%s %a %.4g\n", types, float(tile->d[row][column]), scale);
            }
        }
    }
    cudaFree(tile);
}

int main(int count, char **arguments) {
    int tiles = count > 1 ? atoi(arguments[1]) : 1;
    compare<half, half, float, 16>("f16:f32", tiles);
    compare<half, half, half, 16>("f16:f16", tiles);
    compare<__nv_bfloat16, __nv_bfloat16, float, 16>("bf16:f32", tiles);
    compare<wmma::precision::tf32, float, float, 8>("tf32:f32", tiles);
    return cudaGetLastError();
}
