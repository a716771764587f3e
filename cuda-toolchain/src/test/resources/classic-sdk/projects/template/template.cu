#include <cstdio>
#include <cutil.h>

__device__ int result;

__global__ void square(int value) { result = value * value; }

int main() {
    cudaDeviceProp device;
    int squared = CUFFT_SUCCESS;
    cudaGetDeviceProperties(&device, 0);
    square<<<1, 1>>>(7);
    cudaThreadSynchronize();
    cudaMemcpyFromSymbol(&squared, result, sizeof squared);
    printf("clock %s 0, result %d\n", device.clockRate > 0 ? "above" : "at", squared);
    promptAndExit();
}
