// The one device: its attributes, its limits and its life cycle.
#include "api/pools.h"
#include "api/registry.h"
#include "core/memory.h"
#include "core/pinning.h"
#include "core/printing.h"
#include "executor/launch.h"
#include "graphs/capture.h"
#include "textures/arrays.h"

#include <cstdio>
#include <cstring>
#include <cuda.h>

namespace cudabeans {
namespace {

constexpr size_t MAX_STACK_BYTES = 512 << 10;

unsigned deviceFlags = 0;
cudaFuncCache cachePreference = cudaFuncCachePreferNone;

void describeDevice(cudaDeviceProp &device) {
    strcpy(device.name, CB_DEVICE_NAME);
    device.totalGlobalMem = CB_TOTAL_MEMORY;
#define CB_FIELD(field, name) device.field = deviceAttribute(CU_DEVICE_ATTRIBUTE_##name)
    CB_FIELD(major, COMPUTE_CAPABILITY_MAJOR);
    CB_FIELD(minor, COMPUTE_CAPABILITY_MINOR);
    CB_FIELD(multiProcessorCount, MULTIPROCESSOR_COUNT);
    CB_FIELD(warpSize, WARP_SIZE);
    CB_FIELD(maxThreadsPerBlock, MAX_THREADS_PER_BLOCK);
    CB_FIELD(maxThreadsDim[0], MAX_BLOCK_DIM_X);
    CB_FIELD(maxThreadsDim[1], MAX_BLOCK_DIM_Y);
    CB_FIELD(maxThreadsDim[2], MAX_BLOCK_DIM_Z);
    CB_FIELD(maxGridSize[0], MAX_GRID_DIM_X);
    CB_FIELD(maxGridSize[1], MAX_GRID_DIM_Y);
    CB_FIELD(maxGridSize[2], MAX_GRID_DIM_Z);
    CB_FIELD(maxThreadsPerMultiProcessor, MAX_THREADS_PER_MULTIPROCESSOR);
    CB_FIELD(maxBlocksPerMultiProcessor, MAX_BLOCKS_PER_MULTIPROCESSOR);
    CB_FIELD(sharedMemPerBlock, MAX_SHARED_MEMORY_PER_BLOCK);
    CB_FIELD(sharedMemPerBlockOptin, MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
    CB_FIELD(sharedMemPerMultiprocessor, MAX_SHARED_MEMORY_PER_MULTIPROCESSOR);
    CB_FIELD(reservedSharedMemPerBlock, RESERVED_SHARED_MEMORY_PER_BLOCK);
    CB_FIELD(totalConstMem, TOTAL_CONSTANT_MEMORY);
    CB_FIELD(regsPerBlock, MAX_REGISTERS_PER_BLOCK);
    CB_FIELD(regsPerMultiprocessor, MAX_REGISTERS_PER_MULTIPROCESSOR);
    CB_FIELD(memPitch, MAX_PITCH);
    CB_FIELD(textureAlignment, TEXTURE_ALIGNMENT);
    CB_FIELD(texturePitchAlignment, TEXTURE_PITCH_ALIGNMENT);
    CB_FIELD(memoryBusWidth, GLOBAL_MEMORY_BUS_WIDTH);
    CB_FIELD(l2CacheSize, L2_CACHE_SIZE);
    CB_FIELD(globalL1CacheSupported, GLOBAL_L1_CACHE_SUPPORTED);
    CB_FIELD(localL1CacheSupported, LOCAL_L1_CACHE_SUPPORTED);
    CB_FIELD(unifiedAddressing, UNIFIED_ADDRESSING);
    CB_FIELD(canMapHostMemory, CAN_MAP_HOST_MEMORY);
    CB_FIELD(managedMemory, MANAGED_MEMORY);
    CB_FIELD(concurrentManagedAccess, CONCURRENT_MANAGED_ACCESS);
    CB_FIELD(cooperativeLaunch, COOPERATIVE_LAUNCH);
    CB_FIELD(concurrentKernels, CONCURRENT_KERNELS);
    CB_FIELD(asyncEngineCount, ASYNC_ENGINE_COUNT);
    CB_FIELD(streamPrioritiesSupported, STREAM_PRIORITIES_SUPPORTED);
    CB_FIELD(computePreemptionSupported, COMPUTE_PREEMPTION_SUPPORTED);
    CB_FIELD(memoryPoolsSupported, MEMORY_POOLS_SUPPORTED);
    CB_FIELD(hostRegisterSupported, HOST_REGISTER_SUPPORTED);
    CB_FIELD(canUseHostPointerForRegisteredMem, CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM);
    CB_FIELD(persistingL2CacheMaxSize, MAX_PERSISTING_L2_CACHE_SIZE);
    CB_FIELD(accessPolicyMaxWindowSize, MAX_ACCESS_POLICY_WINDOW_SIZE);
    describeTextureLimits(device);
#if CUDART_VERSION < 13000
    CB_FIELD(deviceOverlap, GPU_OVERLAP);
    CB_FIELD(clockRate, CLOCK_RATE);
    CB_FIELD(memoryClockRate, MEMORY_CLOCK_RATE);
    CB_FIELD(singleToDoublePrecisionPerfRatio, SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO);
#endif
}

size_t &limitOf(cudaLimit which) {
    size_t *const all[] = {
        &limits.stackBytes,      &limits.printfBytes,      &limits.heapBytes,           nullptr,
        &limits.pendingLaunches, &limits.fetchGranularity, &limits.persistingCacheBytes};
    require(unsigned(which) < std::size(all) && all[which] != nullptr, cudaErrorUnsupportedLimit);
    return *all[which];
}

constexpr const char *PCI_BUS = "0000:00:00.0";

} // namespace

int deviceAttribute(int which) {
    if (which == CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT) {
        return workerCount();
    }
    if (which == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR) {
        int asked = int(highestArchitecture()) - 10 * attribute::COMPUTE_CAPABILITY_MAJOR;
        return std::max(asked, attribute::COMPUTE_CAPABILITY_MINOR);
    }
    switch (which) {
#define CB_CASE(name, value)                                                                       \
    case CU_DEVICE_ATTRIBUTE_##name:                                                               \
        return value;
        CB_ATTRIBUTES(CB_CASE)
    default:
        return 0;
    }
}

} // namespace cudabeans

using namespace cudabeans;

extern "C" {

cudaError_t cudaGetDeviceCount(int *count) {
    return call([&] { give(count, 1); }, Needs::NOTHING);
}

cudaError_t cudaGetDevice(int *device) {
    return call([&] { give(device, 0); }, Needs::NOTHING);
}

cudaError_t cudaSetDevice(int device) {
    return call([&] { requireDevice(device); }, Needs::NOTHING);
}

cudaError_t cudaChooseDevice(int *device, const cudaDeviceProp *) {
    return cudaGetDevice(device);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device) {
    return call(
        [&] {
            give(properties, cudaDeviceProp{});
            requireDevice(device);
            describeDevice(*properties);
        },
        Needs::NOTHING);
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr which, int device) {
    return call(
        [&] {
            requireDevice(device);
            require(which > 0 && int(which) < CU_DEVICE_ATTRIBUTE_MAX);
            give(value, deviceAttribute(which));
        },
        Needs::NOTHING);
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer) {
    return call(
        [&] {
            requireDevice(device);
            requireDevice(peer);
            give(can, 0);
        },
        Needs::NOTHING);
}

// With one device, any peer is a wrong one.
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned) {
    return call([&] {
        requireDevice(peer);
        require(false, cudaErrorPeerAccessUnsupported);
    });
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
    return call([&] {
        requireDevice(peer);
        require(false, cudaErrorPeerAccessNotEnabled);
    });
}

cudaError_t cudaDeviceGetP2PAttribute(int *, cudaDeviceP2PAttr, int, int) {
    return call([] { require(false, cudaErrorInvalidDevice); });
}

cudaError_t cudaDeviceGetPCIBusId(char *text, int bytes, int device) {
    return call(
        [&] {
            requireDevice(device);
            require(text != nullptr && bytes > 0 && snprintf(text, bytes, "%s", PCI_BUS) < bytes);
        },
        Needs::NOTHING);
}

cudaError_t cudaDeviceGetByPCIBusId(int *device, const char *text) {
    return call(
        [&] {
            require(strcmp(&given(text), PCI_BUS) == 0, cudaErrorInvalidDevice);
            give(device, 0);
        },
        Needs::NOTHING);
}

cudaError_t cudaInitDevice(int device, unsigned, unsigned) {
    return cudaSetDevice(device);
}

cudaError_t cudaSetValidDevices(int *devices, int count) {
    return call(
        [&] {
            require(count == 0 || (count == 1 && devices != nullptr));
            requireDevice(count == 0 ? 0 : *devices);
        },
        Needs::NOTHING);
}

cudaError_t cudaDriverGetVersion(int *version) {
    return cudaRuntimeGetVersion(version);
}

cudaError_t cudaRuntimeGetVersion(int *version) {
    return call([&] { give(version, CUDART_VERSION); }, Needs::NOTHING);
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
    return call([&] {
        require((flags & ~cudaDeviceMask) == 0);
        deviceFlags = flags;
    });
}

cudaError_t cudaGetDeviceFlags(unsigned *flags) {
    return call([&] { give(flags, deviceFlags | cudaDeviceMapHost); });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
    return call([&] { cachePreference = preference; });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache *preference) {
    return call([&] { give(preference, cachePreference); });
}

// The banks of shared memory have had a fixed width since compute capability 5.0.
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) {
    return call([] {});
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig *banks) {
    return call([&] { give(banks, cudaSharedMemBankSizeFourByte); });
}

cudaError_t cudaCtxResetPersistingL2Cache() {
    return call([] {});
}

cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit which) {
    return call([&] { give(value, limitOf(which)); });
}

cudaError_t cudaDeviceSetLimit(cudaLimit which, size_t value) {
    return call([&] {
        require(which != cudaLimitStackSize || value <= MAX_STACK_BYTES);
        limitOf(which);
        synchronize();
        limitOf(which) = value;
    });
}

cudaError_t cudaDeviceReset() {
    return call(
        [] {
            awaitDevice();
            flushDeviceOutput();
            noteReset();
            destroyGraphs();
            destroyStreams();
            destroyEvents();
            destroyPools();
            forgetArraysAndTextures();
            unpinAll();
            releaseAllButVariables();
            resetModules();
            limits = {};
        },
        Needs::NOTHING);
}

#if CUDART_VERSION < 13000
cudaError_t cudaThreadSynchronize() {
    return cudaDeviceSynchronize();
}

cudaError_t cudaThreadExit() {
    return cudaDeviceReset();
}
#endif

// With no profiler attached these do nothing on a GPU either.
cudaError_t cudaProfilerStart() {
    return call([] {});
}

cudaError_t cudaProfilerStop() {
    return call([] {});
}

} // extern "C"
