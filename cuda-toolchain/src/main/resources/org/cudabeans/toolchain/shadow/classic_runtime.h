// What NVIDIA's classic SDK uses of the CUDA runtime and CUDA 13 no longer has.
#pragma once

#include <cuda_runtime_api.h>

#if CUDART_VERSION >= 13000
#define cudaThreadSynchronize cudaDeviceSynchronize
#define cudaThreadExit cudaDeviceReset

#ifdef __cplusplus
struct ClassicDeviceProp : cudaDeviceProp {
    int clockRate;
    int memoryClockRate;
    int deviceOverlap;
    int kernelExecTimeoutEnabled;
    int computeMode;
};

inline cudaError_t classicGetDeviceProperties(ClassicDeviceProp *properties, int device) {
    const cudaError_t result = cudaGetDeviceProperties(properties, device);
    if (result == cudaSuccess) {
        cudaDeviceGetAttribute(&properties->clockRate, cudaDevAttrClockRate, device);
        cudaDeviceGetAttribute(&properties->memoryClockRate, cudaDevAttrMemoryClockRate, device);
        cudaDeviceGetAttribute(&properties->deviceOverlap, cudaDevAttrGpuOverlap, device);
        cudaDeviceGetAttribute(&properties->kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout,
                               device);
        cudaDeviceGetAttribute(&properties->computeMode, cudaDevAttrComputeMode, device);
    }
    return result;
}

#define cudaDeviceProp ClassicDeviceProp
#define cudaGetDeviceProperties classicGetDeviceProperties
#endif
#endif
