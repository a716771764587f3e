// Dynamic parallelism, which brings in the toolkit's device runtime, after a kernel without it.
#include <cstdio>

__global__ void child() {
    printf("child\n");
}

__global__ void parent() {
    child<<<1, 1>>>();
}

int main() {
    child<<<1, 1>>>();
    cudaDeviceSynchronize();
    parent<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
