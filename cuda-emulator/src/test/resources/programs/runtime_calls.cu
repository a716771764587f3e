// The runtime's answers to doubtful calls, and printf in kernels.
#include <cstdio>

#define SHOW(call) (printf("%-16s %s\n", cudaGetErrorName(call) + 4, #call), cudaGetLastError())

__device__ int table[4] = {1, 2, 3, 4};

__global__ void __launch_bounds__(64) bounded() {}

__global__ void formats(long long large) {
    printf("[%5d|%-5u|%05x|%c|%s|%8.3s|%%]\n", -3, 4u, 255, 'c', "text", "abcdef");
    printf("[%lld|%llx|%ld|%hd|%+.2f|%e|%g|%p]\n", large, large, long(-7), short(-2), 1.5f, 1e-9,
           0.25, (void *)0x10);
    printf("returned %d\n", printf("%d %d\n", 1, 2));
}

__global__ void say(int number) {
    printf("kernel %d\n", number);
}

static void copyDirections(char *device) {
    char pageable[64], *pinned, *managed;
    cudaMallocHost(&pinned, 64);
    cudaMallocManaged(&managed, 64);
    char *places[] = {pageable, device, pinned, managed};
    for (int kind = 0; kind <= 5; kind++) {
        printf("kind %d:", kind);
        for (char *to : places) {
            for (char *from : places) {
                printf(" %d", cudaMemcpy(to, from + 32, 16, cudaMemcpyKind(kind)));
            }
            printf(" |");
        }
        printf("\n");
    }
    SHOW(cudaMemset(pageable, 0, 4));
    SHOW(cudaMemset(pinned, 0, 4));
    SHOW(cudaFreeHost(device));
    SHOW(cudaFreeHost(pageable));
    SHOW(cudaFree(pinned));
    SHOW(cudaFreeHost(managed));
}

int main() {
    char *device, host[2048];
    void *pointer = host;
    cudaMalloc(&device, 1000);
    copyDirections(device);
    SHOW(cudaMemcpy(device, host, 1001, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(host, device + 500, 501, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(nullptr, device, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyDeviceToHost));
    SHOW(cudaMemset(device, 0, 1001));
    SHOW(cudaMemcpy2D(device, 8, host, 16, 16, 2, cudaMemcpyHostToDevice));
    SHOW(cudaMemset2D(device, 8, 0, 16, 2));
    SHOW(cudaMalloc(nullptr, 4));
    SHOW(cudaMalloc(&pointer, 0));
    printf("empty allocation %p\n", pointer);
    SHOW(cudaMallocManaged(&pointer, 0));
    SHOW(cudaMemcpyToSymbol(table, host, 20));
    SHOW(cudaMemcpyToSymbol(host, host, 4));
    SHOW(cudaMemcpyToSymbol(table, host, 4, 0, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(table, host, 4, cudaMemcpyHostToDevice));

    cudaEvent_t recorded, fresh;
    float time;
    cudaEventCreate(&recorded);
    cudaEventCreate(&fresh);
    cudaEventRecord(recorded);
    cudaEventSynchronize(recorded);
    SHOW(cudaEventQuery(fresh));
    SHOW(cudaEventElapsedTime(&time, recorded, fresh));
    SHOW(cudaEventRecord(nullptr));
    SHOW(cudaStreamDestroy(nullptr));
    SHOW(cudaLaunchKernel((void *)bounded, 1, 65, nullptr));
    SHOW(cudaLaunchKernel((void *)bounded, 1, 2048, nullptr));
    SHOW(cudaLaunchKernel((void *)bounded, 1, 64, nullptr, 49153));
    SHOW(cudaLaunchKernel((void *)copyDirections, 1, 1, nullptr));
    SHOW(cudaFuncSetAttribute(bounded, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));

    formats<<<1, 1>>>(1ll << 40);
    cudaDeviceSynchronize();
    say<<<1, 1>>>(1);
    printf("host goes on\n");
    cudaMemcpy(host, device, 4, cudaMemcpyDeviceToHost);
    printf("host has copied\n");

    int values[4] = {};
    cudaMemcpyToSymbol(table, values, sizeof values);
    say<<<1, 1>>>(2);
    SHOW(cudaDeviceReset());
    cudaMemcpyFromSymbol(values, table, sizeof values);
    printf("after a reset %d\n", values[3]);
    SHOW(cudaFree(device + 512));
}
