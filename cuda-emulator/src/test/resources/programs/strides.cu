// Members of arrays of structs, up to both ends of an allocation and with idle lanes beyond them.
#include <cstdio>
#include <vector>

constexpr int BYTES = 2 << 20, IDLE = 5;

template <typename T, int STRIDE> __global__ void copyMember(const T *in, T *out, int member, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x - IDLE;
    if (i >= 0 && i < n && i % 101 > 20) {
        out[i * STRIDE + member] = in[i * STRIDE + STRIDE - 1 - member] / 2;
    }
}

template <typename T, int STRIDE> void check() {
    std::vector<T> given(BYTES / sizeof(T)), got(given.size());
    for (size_t i = 0; i < given.size(); i++) {
        given[i] = T(i * 2654435761u >> 7);
    }
    T *in, *out;
    cudaMalloc(&in, BYTES);
    cudaMalloc(&out, BYTES);
    cudaMemcpy(in, given.data(), BYTES, cudaMemcpyHostToDevice);
    int n = given.size() / STRIDE, wrong = 0;
    for (int member = 0; member < STRIDE; member++) {
        cudaMemset(out, 0, BYTES);
        copyMember<T, STRIDE><<<n / 96 + 2, 96>>>(in, out, member, n);
        cudaMemcpy(got.data(), out, BYTES, cudaMemcpyDeviceToHost);
        for (int at = 0; at < n * STRIDE; at++) {
            int i = at / STRIDE;
            bool written = at % STRIDE == member && i % 101 > 20;
            wrong += got[at] != (written ? T(given[i * STRIDE + STRIDE - 1 - member] / 2) : 0);
        }
    }
    printf("%d wrong, %s\n", wrong, cudaGetErrorName(cudaGetLastError()));
    cudaFree(in);
    cudaFree(out);
}

int main() {
    check<signed char, 3>();
    check<unsigned char, 32>();
    check<short, 5>();
    check<int, 2>();
    check<float, 7>();
}
