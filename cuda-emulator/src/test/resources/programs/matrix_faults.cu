// Makes the mistake that its argument names, on the line whose comment has that name, and prints
// the error code. The names that start with "fine" only look like mistakes.
#include <cstdio>
#include <mma.h>
#include <string>

using namespace nvcuda;
using Input = wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major>;
using Sum = wmma::fragment<wmma::accumulator, 16, 16, 16, float>;

__device__ float sink;

__global__ void load(const half *from, int lanes, int perLane = 0) {
    if (threadIdx.x >= lanes) return;
    Input a;
    wmma::load_matrix_sync(a, from + threadIdx.x * perLane, 16); // misaligned-load host-pointer ended-lanes small-block own-addresses
    sink = a.x[0];
}

__global__ void store(float *to, unsigned stride) {
    Sum sum;
    wmma::fill_fragment(sum, 1);
    wmma::store_matrix_sync(to, sum, stride, wmma::mem_row_major); // misaligned-store null-pointer wild-stride
}

__global__ void loadShared(int offset, int stride) {
    __shared__ alignas(32) half tile[1024];
    unsigned address = __cvta_generic_to_shared(tile + offset), a[8];
    asm volatile("wmma.load.a.sync.aligned.row.m16n16k16.shared.f16 {%0,%1,%2,%3,%4,%5,%6,%7},[%8],%9;"
                 : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3]), "=r"(a[4]), "=r"(a[5]), "=r"(a[6]), "=r"(a[7])
                 : "r"(address), "r"(stride)); // misaligned-shared misaligned-stride
    sink = a[0];
}

__global__ void loadRows(int lane, int offset) {
    __shared__ alignas(16) char rows[32][16];
    unsigned address = __cvta_generic_to_shared(rows[threadIdx.x]) + (threadIdx.x == lane ? offset : 0), word;
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0},[%1];" : "=r"(word) : "r"(address)); // misaligned-row wild-row
    sink = word;
}

__global__ void loadGenericRows(const int4 *rows) {
    unsigned word;
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.b16 {%0},[%1];" : "=r"(word) : "l"(rows + threadIdx.x)); // global-row
    sink = word;
}

__global__ void multiply(bool othersWait) {
    double d[2] = {};
    if (threadIdx.x < 16) {
        asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1},{%2},{%2},{%0,%1};"
                     : "+d"(d[0]), "+d"(d[1]) : "d"(1.0)); // half-warp split-warp
    }
    if (othersWait) __syncthreads();
    sink = d[0];
}

int main(int, char **arguments) {
    std::string name = arguments[1];
    static half onHost[256];
    half *halves;
    cudaMalloc(&halves, 4096);
    float *floats = reinterpret_cast<float *>(halves);
    if (name == "misaligned-load") load<<<1, 32>>>(halves + 1, 32);
    if (name == "fine-load") load<<<1, 32>>>(halves + 2, 32);
    if (name == "host-pointer") load<<<1, 32>>>(onHost, 32);
    if (name == "ended-lanes") load<<<1, 32>>>(halves, 20);
    if (name == "small-block") load<<<1, 16>>>(halves, 32);
    if (name == "own-addresses") load<<<1, 32>>>(halves, 32, 16);
    if (name == "misaligned-store") store<<<1, 32>>>(floats + 1, 16);
    if (name == "fine-store") store<<<1, 32>>>(floats + 2, 18);
    if (name == "null-pointer") store<<<1, 32>>>(nullptr, 16);
    if (name == "wild-stride") store<<<1, 32>>>(floats, 1 << 26);
    if (name == "misaligned-shared") loadShared<<<1, 32>>>(4, 16);
    if (name == "misaligned-stride") loadShared<<<1, 32>>>(0, 20);
    if (name == "fine-shared") loadShared<<<1, 32>>>(8, 24);
    if (name == "misaligned-row") loadRows<<<1, 32>>>(5, 8);
    if (name == "wild-row") loadRows<<<1, 32>>>(5, 1 << 20);
    if (name == "fine-unused-row") loadRows<<<1, 32>>>(9, (1 << 20) + 1);
    if (name == "global-row") loadGenericRows<<<1, 32>>>(reinterpret_cast<int4 *>(halves));
    if (name == "half-warp") multiply<<<1, 32>>>(false);
    if (name == "split-warp") multiply<<<1, 32>>>(true);
    printf("%d\n", cudaDeviceSynchronize());
    return 0;
}
