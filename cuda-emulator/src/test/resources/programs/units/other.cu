#include <cstdio>

static __device__ int value = 2;

static __global__ void show() {
    printf("other.cu has %d\n", value);
}

void showOther() {
    show<<<1, 1>>>();
}
