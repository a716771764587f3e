// Dynamic shared memory: one buffer split into two typed arrays, and opting in to more than 48 KB.
#include <cstdio>

__global__ void reverseAndScale(double *out) {
    extern __shared__ __align__(8) unsigned char buffer[];
    __shared__ int offset;
    double *values = reinterpret_cast<double *>(buffer);
    short *weights = reinterpret_cast<short *>(values + blockDim.x);
    int t = threadIdx.x, n = blockDim.x;
    values[t] = 0.5 * t;
    weights[t] = t % 5 + 1;
    if (t == 0)
        offset = 1000 * blockIdx.x;
    __syncthreads();
    out[blockIdx.x * n + t] = values[n - 1 - t] * weights[(t + 1) % n] + offset;
}

__global__ void largeTable(double *out, int entries) {
    extern __shared__ int table[];
    for (int i = threadIdx.x; i < entries; i += blockDim.x)
        table[i] = i % 251;
    __syncthreads();
    int sum = 0;
    for (int i = entries - 1 - threadIdx.x; i >= 0; i -= blockDim.x)
        sum += table[i];
    out[threadIdx.x] = sum;
}

static void report(const char *name, const double *d_out, int n) {
    double h[512], weighted = 0;
    cudaMemcpy(h, d_out, n * sizeof(double), cudaMemcpyDeviceToHost);
    for (int i = 0; i < n; i++)
        weighted += h[i] * (i + 1);
    printf("%s, %3d values: first %.1f, last %.1f, weighted %.1f\n", name, n, h[0], h[n - 1],
           weighted);
}

int main() {
    double *d_out;
    cudaMalloc(&d_out, 512 * sizeof(double));
    for (int threads = 32; threads <= 256; threads *= 2) {
        size_t bytes = threads * (sizeof(double) + sizeof(short));
        reverseAndScale<<<2, threads, bytes>>>(d_out);
        report("reverse", d_out, 2 * threads);
    }

    const int bytes = 60 * 1024;
    cudaFuncSetAttribute(largeTable, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
    largeTable<<<1, 128, bytes>>>(d_out, bytes / sizeof(int));
    printf("60 KB launch: %s\n", cudaGetErrorName(cudaGetLastError()));
    report("table", d_out, 128);
    cudaFree(d_out);
    return 0;
}
