// CUDA arrays, plain and mipmapped.
#include "core/memory.h"
#include "core/report.h"
#include "textures/storage.h"

#include <map>

namespace cudabeans {
namespace {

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

void refuseExoticFormat(int kind) {
    // The packed format follows the block-compressed ones, but early toolkits have no name for it.
    constexpr int PACKED = cudaChannelFormatKindUnsignedBlockCompressed7SRGB + 1;
    if (kind > cudaChannelFormatKindNone && kind <= PACKED) {
        giveUp(format("the emulator does not support %s channel formats (cudaChannelFormatKind %d)",
                      kind == cudaChannelFormatKindNV12                      ? "planar"
                      : kind < cudaChannelFormatKindUnsignedBlockCompressed1 ? "normalised"
                      : kind < PACKED                                        ? "block-compressed"
                                                                             : "packed",
                      kind));
    }
}

void requireShape(cudaExtent extent, unsigned flags, bool mipmapped) {
    if (flags & (cudaArraySparse | cudaArrayDeferredMapping)) {
        giveUp("the emulator does not support cudaArraySparse or cudaArrayDeferredMapping");
    }
    require((flags & ~(cudaArrayLayered | cudaArraySurfaceLoadStore | cudaArrayCubemap |
                       cudaArrayTextureGather)) == 0);
    bool layered = flags & cudaArrayLayered;
    require(extent.width != 0);
    require(layered ? extent.depth != 0 : extent.height != 0 || extent.depth == 0);
    if (flags & cudaArrayCubemap) {
        require(extent.width == extent.height);
        require(layered ? extent.depth % CB_FACES == 0 : extent.depth == CB_FACES);
    }
    if (flags & cudaArrayTextureGather) {
        require(extent.height != 0 && extent.depth == 0);
    }
    require(isWithinLimits(extent, flags, mipmapped));
}

cudaArray_t createArray(const cudaChannelFormatDesc &format, cudaExtent extent, unsigned flags,
                        bool isLevel) {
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
    if (checking) {
        // The checks do not see what surfaces write.
        noteInitialized(addressOf(layout.address), "a CUDA array");
    }
    arrays().plain[++arrays().lastHandle] = {format, extent, flags, layout, isLevel};
    return reinterpret_cast<cudaArray_t>(arrays().lastHandle);
}

void destroyArray(cudaArray_t array) {
    disableObjectsOf(array);
    release(*allocationAt(addressOf(layoutOf(array).address)));
    arrays().plain.erase(addressOf(array));
}

void destroyLevels(const Levels &levels) {
    for (cudaArray_t level : levels) {
        destroyArray(level);
    }
}

// Returns whether the size could still shrink.
bool halve(size_t &size) {
    bool shrinks = size > 1;
    size >>= shrinks;
    return shrinks;
}

// At least one level, and none after that of a single element.
Levels createLevels(const cudaChannelFormatDesc &format, cudaExtent extent, unsigned count,
                    unsigned flags) {
    Levels levels;
    try {
        bool shrunk;
        do {
            levels.push_back(createArray(format, extent, flags, true));
            shrunk = halve(extent.width);
            shrunk |= halve(extent.height);
            shrunk |= !(flags & (cudaArrayLayered | cudaArrayCubemap)) && halve(extent.depth);
        } while (shrunk && levels.size() < count);
    } catch (...) {
        destroyLevels(levels);
        throw;
    }
    return levels;
}

template <typename T> void giveIfWanted(T *result, T value) {
    if (result != nullptr) {
        *result = value;
    }
}

} // namespace

size_t elementBytesOf(const cudaChannelFormatDesc &format) {
    refuseExoticFormat(format.f);
    int bits = format.x;
    int channels = format.y == 0 ? 1 : format.z == 0 ? 2 : 4;
    bool valid =
        unsigned(format.f) < cudaChannelFormatKindNone &&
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

const Levels &levelsOf(cudaMipmappedArray_const_t mipmap) {
    auto found = arrays().mipmapped.find(addressOf(mipmap));
    require(found != arrays().mipmapped.end(), cudaErrorInvalidResourceHandle);
    return found->second;
}

ArrayLayout layoutOf(cudaArray_const_t array) {
    return arrayOf(array).layout;
}

void forgetArraysAndTextures() {
    forgetObjects();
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
        *array = createArray(*format, extent, flags, false);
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
            if (!arrayOf(array).isLevel) {
                destroyArray(array);
            }
        }
    });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc *format, cudaExtent *extent, unsigned *flags,
                             cudaArray_t array) {
    return call([&] {
        const Array &found = arrayOf(array);
        giveIfWanted(format, found.format);
        giveIfWanted(extent, found.extent);
        giveIfWanted(flags, found.flags);
    });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc *format, cudaArray_const_t array) {
    return call([&] { give(format, arrayOf(array).format); });
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *mipmap,
                                     const cudaChannelFormatDesc *format, cudaExtent extent,
                                     unsigned levels, unsigned flags) {
    return call([&] {
        require(mipmap != nullptr && format != nullptr);
        requireShape(extent, flags, true);
        Levels created = createLevels(*format, extent, levels, flags);
        arrays().mipmapped[++arrays().lastHandle] = created;
        *mipmap = reinterpret_cast<cudaMipmappedArray_t>(arrays().lastHandle);
    });
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *array, cudaMipmappedArray_const_t mipmap,
                                       unsigned level) {
    return call([&] {
        require(level < levelsOf(mipmap).size());
        give(array, levelsOf(mipmap)[level]);
    });
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap) {
    return call([&] {
        if (mipmap != nullptr) {
            synchronize();
            destroyLevels(levelsOf(mipmap));
            disableObjectsOf(mipmap);
            arrays().mipmapped.erase(addressOf(mipmap));
        }
    });
}
