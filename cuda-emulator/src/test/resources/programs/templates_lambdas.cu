// nvcc: --extended-lambda
// Generic kernels driven by template parameters, functors and extended lambdas.
#include <cstdio>

constexpr int N = 64;

template <typename T> struct Ramp {
    T start, step;
    __device__ T operator()(int i) const {
        return start + step * i;
    }
};

struct Plus {
    template <typename T> __device__ T operator()(T a, T b) const {
        return a + b;
    }
};

template <typename T, typename F> __global__ void generate(T *out, F f) {
    out[threadIdx.x] = f(threadIdx.x);
}

template <int Count, typename T, typename Op> __global__ void fold(T *data, Op op) {
    T result = data[0];
#pragma unroll
    for (int i = 1; i < Count; i++)
        result = op(result, data[i]);
    data[0] = result;
}

template <typename T, typename F, typename Op> T generateAndFold(F f, Op op) {
    T *d_data, result;
    cudaMalloc(&d_data, N * sizeof(T));
    generate<<<1, N>>>(d_data, f);
    fold<N><<<1, 1>>>(d_data, op);
    cudaMemcpy(&result, d_data, sizeof(T), cudaMemcpyDeviceToHost);
    cudaFree(d_data);
    return result;
}

int main() {
    printf("int ramp: %d\n", generateAndFold<int>(Ramp<int>{-10, 3}, Plus()));
    printf("double ramp: %.3f\n", generateAndFold<double>(Ramp<double>{0.5, 0.125}, Plus()));

    short modulus = 23;
    long long scale = 1LL << 33;
    auto residue = [=] __host__ __device__(int i) { return i * i % modulus * scale; };
    auto larger = [] __device__(long long a, long long b) { return a > b ? a : b; };
    printf("largest residue: %lld\n", generateAndFold<long long>(residue, larger));
    printf("same lambda on the host: %lld\n", residue(7));

    auto letter = [] __device__(int i) { return (unsigned char)('a' + i % 26); };
    printf("wrapping byte sum: %d\n", generateAndFold<unsigned char>(letter, Plus()));
    return 0;
}
