#include "api/launches.h"

#include "api/grids.h"
#include "core/report.h"

#include <cstring>

namespace cudabeans {
namespace {

struct Configuration {
    Shape shape;
    cudaStream_t stream;
};

// The arguments of a launch may hold launches themselves.
thread_local std::vector<Configuration> configurations;

// A launch with <<< >>> has no result that the program could check.
thread_local bool launchHasNoResult;

constexpr cudaError_t BAD_SHAPE =
    CUDART_VERSION >= 13000 ? cudaErrorInvalidValue : cudaErrorInvalidConfiguration;

bool fits(dim3 size, u32 x, u32 y, u32 z) {
    return size.x - 1 < x && size.y - 1 < y && size.z - 1 < z;
}

u64 volumeOf(dim3 size) {
    return u64(size.x) * size.y * size.z;
}

cudaError_t launch(const void *function, const Shape &shape, void **arguments, cudaStream_t stream,
                   bool cooperative) {
    bool unchecked = launchHasNoResult;
    launchHasNoResult = false;
    return call([&] {
        const Kernel &kernel = kernelOf(function);
        if (Objection why = objectionTo(shape, kernel); why.error != cudaSuccess && unchecked) {
            noteUncheckedLaunch("kernel " + readableName(kernel.name) +
                                " did not run: " + why.reason);
        }
        submit(stream, std::make_shared<KernelLaunch>(function, shape, arguments, cooperative));
    });
}

// cudaLaunchAttributePreferredSharedMemoryCarveout, for which older toolkits have no name.
constexpr int CARVEOUT_ATTRIBUTE = 14;

} // namespace

// The others are hints, or allow an overlap that a launch is free to do without.
bool asksForCooperation(cudaLaunchAttributeID which, const cudaLaunchAttributeValue &value,
                        bool before) {
    if (which == cudaLaunchAttributeClusterDimension &&
        volumeOf({value.clusterDim.x, value.clusterDim.y, value.clusterDim.z}) > 1) {
        giveUp("a launch asks for clusters of blocks, which need compute capability 9.0");
    }
    if (which == cudaLaunchAttributeProgrammaticEvent ||
        (which > cudaLaunchAttributeMemSyncDomain && int(which) != CARVEOUT_ATTRIBUTE)) {
        giveUp(format("a launch has attribute %d, which the emulator does not support", which));
    }
    return which == cudaLaunchAttributeCooperative ? value.cooperative != 0 : before;
}

Objection objectionTo(const Shape &shape) {
    using namespace attribute;
    const dim3 &grid = shape.grid, &block = shape.block;
    if (!fits(grid, MAX_GRID_DIM_X, MAX_GRID_DIM_Y, MAX_GRID_DIM_Z)) {
        return {BAD_SHAPE,
                format("a grid of %u x %u x %u blocks is empty or above the limit of %d x %d x %d",
                       grid.x, grid.y, grid.z, MAX_GRID_DIM_X, MAX_GRID_DIM_Y, MAX_GRID_DIM_Z)};
    }
    if (!fits(block, MAX_BLOCK_DIM_X, MAX_BLOCK_DIM_Y, MAX_BLOCK_DIM_Z) ||
        volumeOf(block) > MAX_THREADS_PER_BLOCK) {
        return {BAD_SHAPE,
                format("a block of %u x %u x %u threads is empty or above the limit of %d threads, "
                       "%d in z",
                       block.x, block.y, block.z, MAX_THREADS_PER_BLOCK, MAX_BLOCK_DIM_Z)};
    }
    return {cudaSuccess, ""};
}

Objection objectionTo(const Shape &shape, const Kernel &kernel) {
    if (Objection general = objectionTo(shape); general.error != cudaSuccess) {
        return general;
    }
    const dim3 &block = shape.block;
    const cb_dim &required = kernel.code->required_block;
    u32 threads = volumeOf(block);
    if (threads > kernel.threadLimit() ||
        (required.x != 0 &&
         (required.x != block.x || required.y != block.y || required.z != block.z))) {
        return {cudaErrorInvalidValue,
                format("its launch bounds do not allow a block of %u threads", threads)};
    }
    if (shape.sharedBytes > kernel.dynamicSharedLimit()) {
        return {cudaErrorInvalidValue,
                format("%zu bytes of dynamic shared memory are above its limit of %zu",
                       shape.sharedBytes, size_t(kernel.dynamicSharedLimit()))};
    }
    return {cudaSuccess, ""};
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

KernelLaunch::KernelLaunch(const void *function, const Shape &shape, void **arguments,
                           bool cooperative)
    : function(function), kernel(kernelOf(function)), shape(shape), cooperative(cooperative),
      parameters((kernel.code->parameter_bytes + sizeof(ParameterLine) - 1) /
                 sizeof(ParameterLine)) {
    cudaError_t objection = objectionTo(shape, kernel).error;
    require(objection == cudaSuccess, objection);
    // A program that assumes a GPU's size is not held to our few processors.
    require(!cooperative ||
                volumeOf(shape.grid) <=
                    u64(blocksPerProcessor(kernel, volumeOf(shape.block), shape.sharedBytes)) *
                        residentProcessors(),
            cudaErrorCooperativeLaunchTooLarge);
    upgrade = &kernel.upgradeFor(shape.block);
    require(arguments != nullptr || kernel.code->parameter_count == 0);
    for (u32 i = 0; i < kernel.code->parameter_count; i++) {
        const cb_parameter &parameter = kernel.code->parameters[i];
        memcpy(reinterpret_cast<u8 *>(parameters.data()) + parameter.offset, arguments[i],
               parameter.bytes);
    }
}

void KernelLaunch::run() {
    runWithDescendants(kernel, *upgrade, shape, parameters, cooperative, place);
}

cudaKernelNodeParams KernelLaunch::description() {
    for (u32 i = argumentPlaces.size(); i < kernel.code->parameter_count; i++) {
        argumentPlaces.push_back(reinterpret_cast<u8 *>(parameters.data()) +
                                 kernel.code->parameters[i].offset);
    }
    return {const_cast<void *>(function), shape.grid, shape.block, unsigned(shape.sharedBytes),
            argumentPlaces.data(),        nullptr};
}

} // namespace cudabeans

using namespace cudabeans;

extern "C" {

cudaError_t cudaLaunchKernel(const void *function, dim3 grid, dim3 block, void **arguments,
                             size_t sharedBytes, cudaStream_t stream) {
    return launch(function, {grid, block, sharedBytes}, arguments, stream, false);
}

cudaError_t cudaLaunchCooperativeKernel(const void *function, dim3 grid, dim3 block,
                                        void **arguments, size_t sharedBytes, cudaStream_t stream) {
    return launch(function, {grid, block, sharedBytes}, arguments, stream, true);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *wanted, const void *function,
                                void **arguments) {
    if (wanted == nullptr) {
        return call([] { require(false); });
    }
    bool cooperative = false;
    for (unsigned i = 0; i < wanted->numAttrs; i++) {
        cooperative = asksForCooperation(wanted->attrs[i].id, wanted->attrs[i].val, cooperative);
    }
    return launch(function, {wanted->gridDim, wanted->blockDim, wanted->dynamicSmemBytes},
                  arguments, wanted->stream, cooperative);
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes,
                                     cudaStream_t stream) {
    configurations.push_back({{grid, block, sharedBytes}, stream});
    return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *sharedBytes, void *stream) {
    if (configurations.empty()) {
        return call([] { require(false, cudaErrorMissingConfiguration); });
    }
    *grid = configurations.back().shape.grid;
    *block = configurations.back().shape.block;
    *sharedBytes = configurations.back().shape.sharedBytes;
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

} // extern "C"
