// How large textures and surfaces can be.
#include "textures/storage.h"

namespace cudabeans {
namespace {

bool fits(cudaExtent extent, size_t width, size_t height, size_t depth) {
    return extent.width <= width && extent.height <= height && extent.depth <= depth;
}

} // namespace

bool isWithinLimits(cudaExtent extent, unsigned flags, bool mipmapped) {
    using namespace attribute;
    if (flags & cudaArrayCubemap) {
        return fits(extent, MAXIMUM_TEXTURECUBEMAP_WIDTH, MAXIMUM_TEXTURECUBEMAP_WIDTH,
                    MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS);
    }
    if (flags & cudaArrayLayered) {
        return fits(extent, MAXIMUM_TEXTURE2D_LAYERED_WIDTH, MAXIMUM_TEXTURE2D_LAYERED_HEIGHT,
                    MAXIMUM_TEXTURE2D_LAYERED_LAYERS);
    }
    if (flags & cudaArrayTextureGather) {
        return fits(extent, MAXIMUM_TEXTURE2D_GATHER_WIDTH, MAXIMUM_TEXTURE2D_GATHER_HEIGHT, 0);
    }
    if (extent.depth != 0 && (flags & cudaArraySurfaceLoadStore)) {
        return fits(extent, MAXIMUM_SURFACE3D_WIDTH, MAXIMUM_SURFACE3D_HEIGHT,
                    MAXIMUM_SURFACE3D_DEPTH);
    }
    if (extent.depth != 0) {
        return fits(extent, MAXIMUM_TEXTURE3D_WIDTH, MAXIMUM_TEXTURE3D_HEIGHT,
                    MAXIMUM_TEXTURE3D_DEPTH) ||
               fits(extent, MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE, MAXIMUM_TEXTURE3D_HEIGHT_ALTERNATE,
                    MAXIMUM_TEXTURE3D_DEPTH_ALTERNATE);
    }
    if (mipmapped) {
        return fits(extent, MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH, MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT,
                    0);
    }
    if (extent.height == 0 && (flags & cudaArraySurfaceLoadStore)) {
        return fits(extent, MAXIMUM_SURFACE1D_WIDTH, 0, 0);
    }
    return fits(extent, MAXIMUM_TEXTURE2D_WIDTH, MAXIMUM_TEXTURE2D_HEIGHT, 0);
}

// The attribute holds for the widest elements; narrower ones may be up to four times as many.
size_t largestBufferOf(const cudaChannelFormatDesc &format) {
    size_t elementBytes = elementBytesOf(format);
    return attribute::MAXIMUM_TEXTURE1D_LINEAR_WIDTH *
           (elementBytes < 4 ? 4 : sizeof(float4) / elementBytes);
}

void describeTextureLimits(cudaDeviceProp &device) {
#define CB_LIMIT(field, name) device.max##field = attribute::MAXIMUM_##name
#define CB_SHARED_LIMIT(field, name)                                                               \
    CB_LIMIT(Texture##field, TEXTURE##name);                                                       \
    CB_LIMIT(Surface##field, SURFACE##name)
    CB_SHARED_LIMIT(1D, 1D_WIDTH);
    CB_SHARED_LIMIT(2D [0], 2D_WIDTH);
    CB_SHARED_LIMIT(2D [1], 2D_HEIGHT);
    CB_SHARED_LIMIT(3D [0], 3D_WIDTH);
    CB_SHARED_LIMIT(3D [1], 3D_HEIGHT);
    CB_SHARED_LIMIT(3D [2], 3D_DEPTH);
    CB_SHARED_LIMIT(1DLayered [0], 1D_LAYERED_WIDTH);
    CB_SHARED_LIMIT(1DLayered [1], 1D_LAYERED_LAYERS);
    CB_SHARED_LIMIT(2DLayered [0], 2D_LAYERED_WIDTH);
    CB_SHARED_LIMIT(2DLayered [1], 2D_LAYERED_HEIGHT);
    CB_SHARED_LIMIT(2DLayered [2], 2D_LAYERED_LAYERS);
    CB_SHARED_LIMIT(Cubemap, CUBEMAP_WIDTH);
    CB_SHARED_LIMIT(CubemapLayered[0], CUBEMAP_LAYERED_WIDTH);
    CB_SHARED_LIMIT(CubemapLayered[1], CUBEMAP_LAYERED_LAYERS);
    CB_LIMIT(Texture1DMipmap, TEXTURE1D_MIPMAPPED_WIDTH);
    CB_LIMIT(Texture2DMipmap[0], TEXTURE2D_MIPMAPPED_WIDTH);
    CB_LIMIT(Texture2DMipmap[1], TEXTURE2D_MIPMAPPED_HEIGHT);
    CB_LIMIT(Texture2DLinear[0], TEXTURE2D_LINEAR_WIDTH);
    CB_LIMIT(Texture2DLinear[1], TEXTURE2D_LINEAR_HEIGHT);
    CB_LIMIT(Texture2DLinear[2], TEXTURE2D_LINEAR_PITCH);
    CB_LIMIT(Texture2DGather[0], TEXTURE2D_GATHER_WIDTH);
    CB_LIMIT(Texture2DGather[1], TEXTURE2D_GATHER_HEIGHT);
    CB_LIMIT(Texture3DAlt[0], TEXTURE3D_WIDTH_ALTERNATE);
    CB_LIMIT(Texture3DAlt[1], TEXTURE3D_HEIGHT_ALTERNATE);
    CB_LIMIT(Texture3DAlt[2], TEXTURE3D_DEPTH_ALTERNATE);
#if CUDART_VERSION < 13000
    CB_LIMIT(Texture1DLinear, TEXTURE1D_LINEAR_WIDTH);
#endif
    device.surfaceAlignment = attribute::SURFACE_ALIGNMENT;
}

} // namespace cudabeans

using namespace cudabeans;

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t *width, const cudaChannelFormatDesc *format,
                                                 int device) {
    return call([&] {
        require(width != nullptr && format != nullptr);
        require(device == 0, cudaErrorInvalidDevice);
        *width = largestBufferOf(*format);
    });
}
