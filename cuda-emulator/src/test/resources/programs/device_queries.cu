// The runtime and the driver describe the same device, and its clocks run at the rate they state.
// With an argument, it goes on to a driver function that the emulator lacks.
#include <chrono>
#include <cstdio>
#include <cstring>
#include <cuda.h>

#define CHECK(condition) ((condition) ? 0 : printf("line %d: %s\n", __LINE__, #condition))

__device__ long long globalTimer() {
    long long now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return now;
}

__global__ void spin(long long cycles, long long nanoseconds) {
    long long timer = globalTimer(), wide = clock64();
    unsigned narrow = clock();
    while (unsigned(clock()) - narrow < cycles) {
    }
    CHECK(clock64() - wide >= cycles);
    CHECK(globalTimer() - timer >= nanoseconds);
}

void checkClocks() {
    int kilohertz = 0;
    cudaDeviceGetAttribute(&kilohertz, cudaDevAttrClockRate, 0);
    spin<<<1, 1>>>(0, 0);
    auto start = std::chrono::steady_clock::now();
    spin<<<1, 1>>>(20LL * kilohertz, 20'000'000);
    CHECK(cudaDeviceSynchronize() == cudaSuccess);
    CHECK(std::chrono::steady_clock::now() - start >= std::chrono::milliseconds(20));
}

int main(int count, char **) {
    int number = 0, minor = 0;
    CHECK(cuDeviceGetCount(&number) == CUDA_ERROR_NOT_INITIALIZED);
    CHECK(cuDriverGetVersion(&number) == CUDA_SUCCESS && number == CUDART_VERSION);
    CHECK(cuInit(1) == CUDA_ERROR_INVALID_VALUE);
    cudaDeviceProp properties;
    // Either API starts the driver.
    CHECK(count > 1 ? cuInit(0) == 0 : cudaGetDeviceProperties(&properties, 0) == 0);
    CHECK(cuDeviceGetCount(&number) == CUDA_SUCCESS && number == 1);
    if (count > 1) {
        return cuCtxSynchronize();
    }

    CUdevice device;
    CHECK(cuDeviceGet(&device, 1) == CUDA_ERROR_INVALID_DEVICE);
    CHECK(cuDeviceGet(nullptr, 0) == CUDA_ERROR_INVALID_VALUE);
    CHECK(cuDeviceGet(&device, 0) == CUDA_SUCCESS);
    char name[100];
    CHECK(cuDeviceGetName(name, 5, device) == CUDA_SUCCESS && strlen(name) == 4);
    CHECK(cuDeviceGetName(name, sizeof name, device) == 0 && strcmp(name, properties.name) == 0);
    size_t bytes = 0;
    CHECK(cuDeviceTotalMem(&bytes, device) == CUDA_SUCCESS && bytes == properties.totalGlobalMem);
    CHECK(cuDeviceComputeCapability(&number, &minor, device) == CUDA_SUCCESS);
    printf("%s, %d.%d\n", name, number, minor);
    for (int which = 1; which < CU_DEVICE_ATTRIBUTE_MAX; which++) {
        int ofRuntime = -1, ofDriver = -2;
        cudaDeviceGetAttribute(&ofRuntime, cudaDeviceAttr(which), 0);
        cuDeviceGetAttribute(&ofDriver, CUdevice_attribute(which), device);
        CHECK(ofRuntime == ofDriver);
    }
    CHECK(cuDeviceGetAttribute(&number, CU_DEVICE_ATTRIBUTE_MAX, 0) == CUDA_ERROR_INVALID_VALUE);
    checkClocks();
    return cudaGetLastError();
}
