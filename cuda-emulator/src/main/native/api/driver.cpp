// The driver API's questions about the device, which many programs ask beside the runtime's.
#include "api/call.h"

#include <cstdio>
#include <cuda.h>

namespace cudabeans {
namespace {

// The driver returns its errors, and leaves the runtime's last error alone.
template <typename Answer> CUresult query(CUdevice device, bool validArguments, Answer answer) {
    CUresult result = CUDA_SUCCESS;
    call(
        [&] {
            if (!driverHasStarted()) {
                result = CUDA_ERROR_NOT_INITIALIZED;
            } else if (device != 0) {
                result = CUDA_ERROR_INVALID_DEVICE;
            } else if (!validArguments) {
                result = CUDA_ERROR_INVALID_VALUE;
            } else {
                answer();
            }
        },
        Needs::NO_DRIVER);
    return result;
}

} // namespace
} // namespace cudabeans

using namespace cudabeans;

extern "C" {

CUresult cuInit(unsigned flags) {
    if (flags != 0) {
        return CUDA_ERROR_INVALID_VALUE;
    }
    call([] {}, Needs::NOTHING);
    return CUDA_SUCCESS;
}

CUresult cuDriverGetVersion(int *version) {
    if (version == nullptr) {
        return CUDA_ERROR_INVALID_VALUE;
    }
    *version = CUDART_VERSION;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetCount(int *count) {
    return query(0, count != nullptr, [&] { *count = 1; });
}

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
    return query(ordinal, device != nullptr, [&] { *device = ordinal; });
}

CUresult cuDeviceGetName(char *name, int bytes, CUdevice device) {
    return query(device, name != nullptr && bytes > 0,
                 [&] { snprintf(name, bytes, "%s", CB_DEVICE_NAME); });
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute which, CUdevice device) {
    return query(device, value != nullptr && which > 0 && which < CU_DEVICE_ATTRIBUTE_MAX,
                 [&] { *value = deviceAttribute(which); });
}

CUresult cuDeviceTotalMem(size_t *bytes, CUdevice device) {
    return query(device, bytes != nullptr, [&] { *bytes = CB_TOTAL_MEMORY; });
}

CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice device) {
    return query(device, major != nullptr && minor != nullptr, [&] {
        *major = deviceAttribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
        *minor = deviceAttribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    });
}

} // extern "C"
