#include <cstdio>

__global__ void show() {
#ifdef __CUDA_ARCH__
    printf("code for %d", __CUDA_ARCH__);
#endif
}

int main() {
    show<<<1, 1>>>();
    cudaDeviceProp device;
    cudaDeviceSynchronize();
    cudaGetDeviceProperties(&device, 0);
    printf(" on %d.%d\n", device.major, device.minor);
}
