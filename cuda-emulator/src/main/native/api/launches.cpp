// Launching kernels, and their attributes.
#include "api/faults.h"
#include "api/registry.h"
#include "core/report.h"

#include <cstring>

namespace cudabeans {
namespace {

struct Configuration {
    dim3 grid, block;
    size_t sharedBytes;
    cudaStream_t stream;
};

// The arguments of a launch may hold launches themselves.
thread_local std::vector<Configuration> configurations;

// A launch with <<< >>> has no result that the program could check.
thread_local bool launchHasNoResult;

constexpr size_t MAX_PARAMETER_BYTES = 32 << 10;

// We have no register file to run out of, and report a count that limits no block.
constexpr int NOMINAL_REGISTERS = 32;

constexpr cudaError_t BAD_SHAPE =
    CUDART_VERSION >= 13000 ? cudaErrorInvalidValue : cudaErrorInvalidConfiguration;

struct Objection {
    cudaError_t error;
    std::string reason;
};

bool fits(dim3 size, u32 x, u32 y, u32 z) {
    return size.x - 1 < x && size.y - 1 < y && size.z - 1 < z;
}

Objection objectionTo(const Configuration &wanted, const Kernel &kernel) {
    using namespace attribute;
    const dim3 &grid = wanted.grid, &block = wanted.block;
    if (!fits(grid, MAX_GRID_DIM_X, MAX_GRID_DIM_Y, MAX_GRID_DIM_Z)) {
        return {BAD_SHAPE,
                format("a grid of %u x %u x %u blocks is empty or above the limit of %d x %d x %d",
                       grid.x, grid.y, grid.z, MAX_GRID_DIM_X, MAX_GRID_DIM_Y, MAX_GRID_DIM_Z)};
    }
    u32 threads = block.x * block.y * block.z;
    if (!fits(block, MAX_BLOCK_DIM_X, MAX_BLOCK_DIM_Y, MAX_BLOCK_DIM_Z) ||
        threads > MAX_THREADS_PER_BLOCK) {
        return {BAD_SHAPE,
                format("a block of %u x %u x %u threads is empty or above the limit of %d threads, "
                       "%d in z",
                       block.x, block.y, block.z, MAX_THREADS_PER_BLOCK, MAX_BLOCK_DIM_Z)};
    }
    const cb_dim &required = kernel.code->required_block;
    if (threads > kernel.threadLimit() ||
        (required.x != 0 &&
         (required.x != block.x || required.y != block.y || required.z != block.z))) {
        return {cudaErrorInvalidValue,
                format("its launch bounds do not allow a block of %u threads", threads)};
    }
    if (wanted.sharedBytes > kernel.dynamicSharedLimit()) {
        return {cudaErrorInvalidValue,
                format("%zu bytes of dynamic shared memory are above its limit of %zu",
                       wanted.sharedBytes, size_t(kernel.dynamicSharedLimit()))};
    }
    return {cudaSuccess, ""};
}

void run(const Kernel &kernel, const Configuration &wanted, void **arguments) {
    // The API's lock lets only one launch run at a time.
    alignas(4096) static u8 parameters[MAX_PARAMETER_BYTES];
    static u64 launches;
    require(arguments != nullptr || kernel.code->parameter_count == 0);
    for (u32 i = 0; i < kernel.code->parameter_count; i++) {
        memcpy(parameters + kernel.code->parameters[i].offset, arguments[i],
               kernel.code->parameters[i].bytes);
    }
    Launch launch;
    launch.kernel = kernel.code;
    launch.variables = kernel.module->variables();
    launch.parameters = parameters;
    launch.grid = {wanted.grid.x, wanted.grid.y, wanted.grid.z};
    launch.block = {wanted.block.x, wanted.block.y, wanted.block.z};
    launch.dynamicSharedBytes = wanted.sharedBytes;
    launch.stackLimitBytes = limits.stackBytes;
    launch.heapBytes = limits.heapBytes;
    launch.number = ++launches;
    execute(launch);
    if (launch.failed) {
        noteFault(explainFault(launch, kernel.name));
    }
}

int blocksPerProcessor(const Kernel &kernel, int threads, size_t dynamicShared) {
    using namespace attribute;
    if (u64(threads) > kernel.threadLimit() || dynamicShared > kernel.dynamicSharedLimit()) {
        return 0;
    }
    int byThreads =
        MAX_THREADS_PER_MULTIPROCESSOR / WARP_SIZE / ((threads + WARP_SIZE - 1) / WARP_SIZE);
    int byShared =
        MAX_SHARED_MEMORY_PER_MULTIPROCESSOR /
        (kernel.code->static_shared_bytes + dynamicShared + RESERVED_SHARED_MEMORY_PER_BLOCK);
    return std::min(std::min(byThreads, byShared), MAX_BLOCKS_PER_MULTIPROCESSOR);
}

} // namespace
} // namespace cudabeans

using namespace cudabeans;

extern "C" {

cudaError_t cudaLaunchKernel(const void *function, dim3 grid, dim3 block, void **arguments,
                             size_t sharedBytes, cudaStream_t stream) {
    bool unchecked = launchHasNoResult;
    launchHasNoResult = false;
    return call([&] {
        const Kernel &kernel = kernelOf(function);
        Configuration wanted = {grid, block, sharedBytes, stream};
        Objection objection = objectionTo(wanted, kernel);
        if (objection.error != cudaSuccess && unchecked) {
            noteUncheckedLaunch("kernel " + readableName(kernel.name) +
                                " did not run: " + objection.reason);
        }
        require(objection.error == cudaSuccess, objection.error);
        requireStream(stream);
        if (!hasFaulted()) {
            run(kernel, wanted, arguments);
        }
    });
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *launch, const void *function,
                                void **arguments) {
    if (launch == nullptr) {
        return call([] { require(false); });
    }
    if (launch->numAttrs != 0) {
        refuseFunction("cudaLaunchKernelEx with launch attributes");
    }
    return cudaLaunchKernel(function, launch->gridDim, launch->blockDim, arguments,
                            launch->dynamicSmemBytes, launch->stream);
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes,
                                     cudaStream_t stream) {
    configurations.push_back({grid, block, sharedBytes, stream});
    return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *sharedBytes, void *stream) {
    if (configurations.empty()) {
        return call([] { require(false, cudaErrorMissingConfiguration); });
    }
    *grid = configurations.back().grid;
    *block = configurations.back().block;
    *sharedBytes = configurations.back().sharedBytes;
    *static_cast<cudaStream_t *>(stream) = configurations.back().stream;
    configurations.pop_back();
    launchHasNoResult = true;
    return cudaSuccess;
}

// CUDA 13 launches through a handle, for which the host function serves.
cudaError_t __cudaGetKernel(const void **handle, const void *function) {
    *handle = function;
    return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(const void *handle, dim3 grid, dim3 block, void **arguments,
                               size_t sharedBytes, cudaStream_t stream) {
    return cudaLaunchKernel(handle, grid, block, arguments, sharedBytes, stream);
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *result, const void *function) {
    return call([&] {
        const Kernel &kernel = kernelOf(function);
        give(result, cudaFuncAttributes{});
        result->sharedSizeBytes = kernel.code->static_shared_bytes;
        result->localSizeBytes = kernel.code->local_bytes;
        result->maxThreadsPerBlock = kernel.threadLimit();
        result->numRegs = NOMINAL_REGISTERS;
        result->ptxVersion = kernel.module->architecture();
        result->binaryVersion =
            std::max<int>(highestArchitecture(), attribute::COMPUTE_CAPABILITY_MAJOR * 10);
        result->maxDynamicSharedSizeBytes = kernel.dynamicSharedLimit();
        result->preferredShmemCarveout = kernel.preferredCarveout;
    });
}

cudaError_t cudaFuncSetAttribute(const void *function, cudaFuncAttribute which, int value) {
    return call([&] {
        Kernel &kernel = kernelOf(function);
        if (which == cudaFuncAttributeMaxDynamicSharedMemorySize) {
            require(value >= 0 && value + kernel.code->static_shared_bytes <=
                                      attribute::MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
            kernel.maxDynamicSharedBytes = value;
        } else {
            require(which == cudaFuncAttributePreferredSharedMemoryCarveout && value >= -1 &&
                    value <= 100);
            kernel.preferredCarveout = value;
        }
    });
}

// A preference, which a device is free to pass over.
cudaError_t cudaFuncSetCacheConfig(const void *function, cudaFuncCache) {
    return call([&] { kernelOf(function); });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks,
                                                                   const void *function,
                                                                   int threads,
                                                                   size_t dynamicShared, unsigned) {
    return call([&] {
        require(threads > 0);
        give(blocks, blocksPerProcessor(kernelOf(function), threads, dynamicShared));
    });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *function,
                                                          int threads, size_t dynamicShared) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, function, threads,
                                                                  dynamicShared, 0);
}

} // extern "C"
