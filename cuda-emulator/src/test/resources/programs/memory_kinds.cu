// One kernel run on managed, pinned and mapped memory, and what the runtime says each one is.
#include <cstdio>

constexpr int N = 1000;
__managed__ int oddCount = 0;

__global__ void square(int *data, int shift) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= N)
        return;
    data[i] = data[i] * data[i] + shift;
    if (data[i] & 1)
        atomicAdd(&oddCount, 1);
}

static const char *kindOf(const void *pointer) {
    const char *names[] = {"unregistered", "host", "device", "managed"};
    cudaPointerAttributes attributes;
    cudaPointerGetAttributes(&attributes, pointer);
    return names[attributes.type];
}

static void report(const char *name, const int *data) {
    long long sum = 0;
    for (int i = 0; i < N; i++)
        sum += data[i];
    printf("%-7s (%s): sum %lld, odd so far %d\n", name, kindOf(data), sum, oddCount);
}

int main() {
    const size_t bytes = N * sizeof(int);
    int *managed, *pinned, *mapped, *mappedOnDevice, *device, onStack = 0;
    cudaMallocManaged(&managed, bytes);
    cudaMallocHost(&pinned, bytes);
    cudaHostAlloc(&mapped, bytes, cudaHostAllocMapped);
    cudaMalloc(&device, bytes);
    for (int i = 0; i < N; i++)
        managed[i] = pinned[i] = mapped[i] = i % 37;

    square<<<4, 256>>>(managed, 1);
    cudaDeviceSynchronize();
    report("managed", managed);

    cudaMemcpy(device, pinned, bytes, cudaMemcpyDefault);
    square<<<4, 256>>>(device, 2);
    cudaMemcpy(pinned, device, bytes, cudaMemcpyDefault);
    cudaDeviceSynchronize();
    report("pinned", pinned);

    cudaHostGetDevicePointer(&mappedOnDevice, mapped, 0);
    square<<<4, 256>>>(mappedOnDevice, 3);
    cudaDeviceSynchronize();
    report("mapped", mapped);
    printf("cudaMalloc gives %s, the stack is %s\n", kindOf(device + 10), kindOf(&onStack));

    cudaFree(managed);
    cudaFreeHost(pinned);
    cudaFreeHost(mapped);
    cudaFree(device);
    return 0;
}
