// What the kernels that RandomKernels.java writes have in common.
#include <cstdio>

#define KERNEL(name)                                                                               \
    __global__ void name(const unsigned *in, unsigned *out, unsigned char *bytes, unsigned n)

#define BEGIN()                                                                                    \
    __shared__ unsigned tile[128];                                                                 \
    const unsigned threads = blockDim.x * blockDim.y * blockDim.z, total = gridDim.x * threads;    \
    const unsigned t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;        \
    const int i = blockIdx.x * threads + t;                                                        \
    unsigned a = in[i], b = t, c = n, u = i * 2, v = threadIdx.y, own[4] = {1, 2, a, n};           \
    float f = t;                                                                                   \
    double d = 1.5;                                                                                \
    long long w = i

#define END()                                                                                      \
    out[i] = ((a * 31 + b) * 31 + c) * 31 + u * 7 + v + own[n & 3] + own[t & 3];                   \
    out[total + i] = __float_as_uint(f) ^ __double2hiint(d) ^ w ^ w >> 32

template <typename Kernel> void show(Kernel kernel, dim3 block) {
    constexpr int WORDS = 4096;
    unsigned *in, *out, digest = 0;
    cudaMallocManaged(&in, WORDS * sizeof *in);
    cudaMallocManaged(&out, WORDS * sizeof *out);
    for (unsigned i = 0; i < WORDS; i++) {
        in[i] = i * i * 2654435761u >> i % 29;
        out[i] = 0;
    }
    kernel<<<3, block>>>(in, out, reinterpret_cast<unsigned char *>(out + WORDS / 2), 3);
    cudaError_t error = cudaDeviceSynchronize();
    for (int i = 0; i < WORDS; i++) {
        digest = digest * 33 + out[i];
    }
    printf("%s %08x\n", cudaGetErrorName(error), digest);
}
