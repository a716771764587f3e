// With other.cu: two units whose private kernels and variables have the same names.
#include <cstdio>

static __device__ int value = 1;

static __global__ void show() {
    printf("main.cu has %d\n", value);
}

void showOther();

int main() {
    show<<<1, 1>>>();
    showOther();
    return cudaDeviceSynchronize();
}
