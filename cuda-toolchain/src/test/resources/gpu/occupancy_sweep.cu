// What the runtime API says about kernels that strain each resource, over block and memory sizes.
#include <cstdio>
#include <initializer_list>

__constant__ float weights[100];

template <int KEPT> __device__ void keepAlive(float *data, int rounds) {
    float kept[KEPT];
#pragma unroll
    for (int i = 0; i < KEPT; i++) kept[i] = data[i * 1024 + threadIdx.x];
    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (int i = 0; i < KEPT; i++) kept[i] = kept[i] * kept[(i + 7) % KEPT] + 1.0f;
    }
#pragma unroll
    for (int i = 0; i < KEPT; i++) data[i * 1024 + threadIdx.x] = kept[i];
}

template <int BYTES> __device__ void share(float *data, int at) {
    __shared__ float tile[BYTES / 4];
    tile[at] = *data;
    __syncthreads();
    *data = tile[threadIdx.x];
}

extern "C" {
__global__ void light(float *data, int at) { data[at] = weights[at]; }
__global__ void regs30(float *data, int at) { keepAlive<30>(data, at); }
__global__ void regs60(float *data, int at) { keepAlive<60>(data, at); }
__global__ void regs100(float *data, int at) { keepAlive<100>(data, at); }
__global__ void regs200(float *data, int at) { keepAlive<200>(data, at); }
__global__ void shared7k(float *data, int at) { share<7004>(data, at); }
__global__ void shared48k(float *data, int at) { share<49152>(data, at); }
__global__ void __launch_bounds__(256, 8) spilling(float *data, int at) { keepAlive<60>(data, at); }
__global__ void stack(float *data, int at) {
    float local[50];
    for (int i = 0; i < 50; i++) local[i] = data[i];
    *data = local[at];
}
__global__ void barriers(float *, int) { asm volatile("bar.sync 6;"); }
}

static void sweep(const char *name, void (*kernel)(float *, int)) {
    cudaFuncAttributes a;
    int most;
    cudaFuncGetAttributes(&a, kernel);
    cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0);
    cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, most - a.sharedSizeBytes);
    printf("kernel %s %d %zu %zu %zu\n", name, a.numRegs, a.sharedSizeBytes, a.constSizeBytes, a.localSizeBytes);
    for (int dynamic : {0, 1, 6200, 20000, 115000, 200000}) {
        printf("dynamic %d", dynamic);
        for (int threads = 16; threads <= 1024; threads += 16) {
            int blocks = -1;
            cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, dynamic);
            printf(" %d", blocks);
        }
        printf("\n");
    }
}

#define SWEEP(kernel) sweep(#kernel, kernel)
int main() {
    SWEEP(light), SWEEP(regs30), SWEEP(regs60), SWEEP(regs100), SWEEP(regs200);
    SWEEP(shared7k), SWEEP(shared48k), SWEEP(spilling), SWEEP(stack), SWEEP(barriers);
    return cudaGetLastError();
}
