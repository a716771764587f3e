// CUDA arrays, plain and mipmapped.
#include "core/memory.h"
#include "core/report.h"
#include "textures/storage.h"

#include <map>

namespace cudabeans {
namespace {

constexpr size_t FACES = 6;

// A handle is a number that is never used again, so that a stale one is always noticed.
struct Arrays {
    u64 lastHandle = 0;
    std::map<u64, Array> plain;
    std::map<u64, Levels> mipmapped;
};

Arrays &arrays() {
    static Arrays *only = new Arrays;
    return *only;
}

size_t atLeastOne(size_t size) {
    return size == 0 ? 1 : size;
}

void requireShape(cudaExtent extent, unsigned flags, bool mipmapped) {
    if (flags & (cudaArraySparse | cudaArrayDeferredMapping)) {
        giveUp("sparse arrays and arrays with deferred mapping are not supported by the emulator");
    }
    require((flags & ~(cudaArrayLayered | cudaArraySurfaceLoadStore | cudaArrayCubemap |
                       cudaArrayTextureGather | cudaArrayColorAttachment)) == 0);
    bool layered = flags & cudaArrayLayered;
    require(extent.width != 0);
    require(layered ? extent.depth != 0 : extent.height != 0 || extent.depth == 0);
    if (flags & cudaArrayCubemap) {
        require(extent.width == extent.height);
        require(layered ? extent.depth % FACES == 0 : extent.depth == FACES);
    }
    if (flags & cudaArrayTextureGather) {
        require(extent.height != 0 && extent.depth == 0);
    }
    require(isWithinLimits(extent, flags, mipmapped));
}

u64 createArray(const cudaChannelFormatDesc &format, cudaExtent extent, unsigned flags) {
    size_t elementBytes = elementBytesOf(format);
    ArrayLayout layout = {nullptr,
                          elementBytes,
                          extent.width * elementBytes,
                          extent.width,
                          atLeastOne(extent.height),
                          atLeastOne(extent.depth)};
    layout.address = reinterpret_cast<char *>(
        allocate(layout.pitch * layout.height * layout.depth, MemoryKind::DEVICE, Owner::HOST));
    require(layout.address != nullptr, cudaErrorMemoryAllocation);
    arrays().plain[++arrays().lastHandle] = {format, extent, flags, layout, false};
    return arrays().lastHandle;
}

} // namespace

size_t elementBytesOf(const cudaChannelFormatDesc &format) {
    if (format.f > cudaChannelFormatKindNone) {
        giveUp("block-compressed, planar and normalised channel formats are not supported");
    }
    int bits = format.x;
    int channels = format.y == 0 ? 1 : format.z == 0 ? 2 : 4;
    bool valid =
        format.f != cudaChannelFormatKindNone &&
        (bits == 32 || bits == 16 || (bits == 8 && format.f != cudaChannelFormatKindFloat));
    valid &= format.y == (channels > 1 ? bits : 0) && format.z == (channels > 2 ? bits : 0);
    require(valid && format.w == format.z, cudaErrorInvalidChannelDescriptor);
    return channels * bits / 8;
}

const Array &arrayOf(cudaArray_const_t array) {
    auto found = arrays().plain.find(addressOf(array));
    require(found != arrays().plain.end(), cudaErrorInvalidResourceHandle);
    return found->second;
}

ArrayLayout layoutOf(cudaArray_const_t array) {
    return arrayOf(array).layout;
}

void forgetArraysAndTextures() {
    arrays().plain.clear();
    arrays().mipmapped.clear();
}

} // namespace cudabeans

using namespace cudabeans;

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
    return {x, y, z, w, kind};
}

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const cudaChannelFormatDesc *format,
                              cudaExtent extent, unsigned flags) {
    return call([&] {
        require(array != nullptr && format != nullptr);
        requireShape(extent, flags, false);
        *array = reinterpret_cast<cudaArray_t>(createArray(*format, extent, flags));
    });
}

cudaError_t cudaMallocArray(cudaArray_t *array, const cudaChannelFormatDesc *format, size_t width,
                            size_t height, unsigned flags) {
    return cudaMalloc3DArray(array, format, {width, height, 0}, flags);
}

cudaError_t cudaFreeArray(cudaArray_t array) {
    return call([&] {
        if (array != nullptr) {
            synchronize();
            release(*allocationAt(addressOf(layoutOf(array).address)));
            arrays().plain.erase(addressOf(array));
        }
    });
}
