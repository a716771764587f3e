// A device link of its own, whose device names are also those of the program's link.
#include <cstdio>

__device__ int counter = 50;

__device__ __noinline__ int twice(int value) {
    return 2 * value + 1;
}

static __global__ void show() {
    printf("plugin.cu has %d\n", twice(counter));
}

extern "C" __attribute__((visibility("default"))) int runPlugin() {
    show<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
