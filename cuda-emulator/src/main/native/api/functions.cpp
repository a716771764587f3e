// The attributes and the occupancy of kernels.
#include "api/launches.h"

namespace cudabeans {
namespace {

// We have no register file to run out of, and report a count that limits no block.
constexpr int NOMINAL_REGISTERS = 32;

} // namespace
} // namespace cudabeans

using namespace cudabeans;

extern "C" {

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

// These two are preferences, which a device is free to pass over.
cudaError_t cudaFuncSetCacheConfig(const void *function, cudaFuncCache) {
    return call([&] { kernelOf(function); });
}

cudaError_t cudaFuncSetSharedMemConfig(const void *function, cudaSharedMemConfig) {
    return call([&] { kernelOf(function); });
}

cudaError_t cudaFuncGetName(const char **name, const void *function) {
    return call([&] { give(name, kernelOf(function).name.c_str()); });
}

cudaError_t cudaFuncGetParamInfo(const void *function, size_t index, size_t *offset,
                                 size_t *bytes) {
    return call([&] {
        const cb_kernel &code = *kernelOf(function).code;
        require(index < code.parameter_count);
        give(offset, code.parameters[index].offset);
        giveIfAsked(bytes, code.parameters[index].bytes);
    });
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

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *bytes, const void *function,
                                                      int blocks, int threads) {
    return call([&] {
        using namespace attribute;
        const Kernel &kernel = kernelOf(function);
        require(threads > 0 && blocks > 0 && blocks <= blocksPerProcessor(kernel, threads, 0));
        u64 share = MAX_SHARED_MEMORY_PER_MULTIPROCESSOR / blocks -
                    RESERVED_SHARED_MEMORY_PER_BLOCK - kernel.code->static_shared_bytes;
        give(bytes, std::min(share, kernel.dynamicSharedLimit()));
    });
}

} // extern "C"
