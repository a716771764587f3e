// Checks a program's description of a texture or surface, and turns it into what kernels read.
#include "core/memory.h"
#include "core/report.h"
#include "textures/storage.h"

#include <cmath>
#include <cstring>

namespace cudabeans {
namespace {

constexpr float LARGEST_BIAS = 15;

float within(float value, float lowest, float highest) {
    return std::isnan(value) ? 0 : std::fmin(std::fmax(value, lowest), highest);
}

u8 coordinateBits(size_t size, size_t small, size_t medium) {
    return 21 + (size > small) + (size > medium);
}

void addLevel(cb_descriptor &descriptor, const ArrayLayout &layout, bool hasOthers = false) {
    // The larger a texture is, the more bits of a normalised coordinate a GPU keeps.
    u8 deep = coordinateBits(descriptor.shape == CB_VOLUME ? layout.depth : 1, 2048, 16384);
    u8 flat = std::max(deep, coordinateBits(std::max(layout.width, layout.height), 8192,
                                            hasOthers ? 16384 : 65536));
    descriptor.texel_bytes = layout.elementBytes;
    descriptor.levels[descriptor.level_count++] = {
        reinterpret_cast<u8 *>(backingOf(addressOf(layout.address))),
        layout.pitch,
        layout.pitch * layout.height,
        {s32(layout.width), s32(layout.height), s32(layout.depth)},
        {flat, flat, deep}};
}

// As on a GPU, nothing checks that the memory is there until a kernel reads it.
void addMemory(cb_descriptor &descriptor, void *start, ArrayLayout layout) {
    require(start != nullptr && addressOf(start) % attribute::TEXTURE_ALIGNMENT == 0);
    layout.address = static_cast<char *>(start);
    addLevel(descriptor, layout);
}

cudaChannelFormatDesc addLinear(cb_descriptor &descriptor, const cudaResourceDesc &resource) {
    auto [start, format, bytes] = resource.res.linear;
    size_t elementBytes = elementBytesOf(format);
    require(bytes / elementBytes <= largestBufferOf(format));
    descriptor.shape = CB_BUFFER;
    addMemory(descriptor, start, {nullptr, elementBytes, bytes, bytes / elementBytes, 1, 1});
    return format;
}

cudaChannelFormatDesc addPitched(cb_descriptor &descriptor, const cudaResourceDesc &resource) {
    using namespace attribute;
    auto [start, format, width, height, pitch] = resource.res.pitch2D;
    size_t elementBytes = elementBytesOf(format);
    require(width <= MAXIMUM_TEXTURE2D_LINEAR_WIDTH && height <= MAXIMUM_TEXTURE2D_LINEAR_HEIGHT);
    require(pitch <= MAXIMUM_TEXTURE2D_LINEAR_PITCH && pitch % TEXTURE_PITCH_ALIGNMENT == 0);
    // An empty plane has no texel to clamp to, so it is read like an empty buffer.
    descriptor.shape = width == 0 || height == 0 ? CB_BUFFER : CB_PLANE;
    addMemory(descriptor, start,
              {nullptr, elementBytes, pitch, height == 0 ? 0 : width, height, 1});
    return format;
}

cb_shape shapeOf(const Array &array) {
    if (array.flags & cudaArrayCubemap) {
        return CB_CUBE;
    }
    if (array.flags & cudaArrayLayered) {
        return array.extent.height == 0 ? CB_LINE : CB_PLANE;
    }
    return array.extent.depth != 0 ? CB_VOLUME : CB_PLANE;
}

cudaChannelFormatDesc formatOfView(int view) {
    if (view > cudaResViewFormatFloat4 && view <= cudaResViewFormatUnsignedBlockCompressed7) {
        giveUp("the emulator does not support block-compressed resource views");
    }
    require(view > cudaResViewFormatNone && view <= cudaResViewFormatFloat4);
    // The formats come in threes, of one, two and four channels.
    constexpr int BITS[] = {8, 8, 16, 16, 32, 32, 16, 32};
    int group = (view - 1) / 3, bits = BITS[group], channels = 1 << (view - 1) % 3;
    cudaChannelFormatKind kind = view >= cudaResViewFormatHalf1 ? cudaChannelFormatKindFloat
                                 : group % 2 == 0               ? cudaChannelFormatKindUnsigned
                                                                : cudaChannelFormatKindSigned;
    return {bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0, channels > 2 ? bits : 0, kind};
}

void requireView(const cudaResourceViewDesc &view, const Levels &levels, bool mipmapped) {
    const Array &array = arrayOf(levels[0]);
    require(elementBytesOf(formatOfView(view.format)) == array.layout.elementBytes);
    require(view.width == array.extent.width && view.height == array.extent.height &&
            view.depth == array.extent.depth);
    require(view.firstMipmapLevel <= view.lastMipmapLevel && view.firstMipmapLevel < levels.size());
    require(view.firstLayer <= view.lastLayer && view.firstLayer < array.layout.depth);
    require(mipmapped || view.lastMipmapLevel == 0);
    require((array.flags & cudaArrayLayered) || view.lastLayer == 0);
}

ArrayLayout viewedLayers(const Array &array, const cudaResourceViewDesc &view) {
    ArrayLayout layout = array.layout;
    if (array.flags & cudaArrayLayered) {
        // With cubes, a GPU counts the first layer in faces but the number of layers in cubes.
        size_t slices = array.flags & cudaArrayCubemap ? CB_FACES : 1;
        size_t layers = std::min((layout.depth - view.firstLayer) / slices,
                                 view.lastLayer - view.firstLayer + size_t(1));
        require(layers != 0);
        layout.address += view.firstLayer * layout.pitch * layout.height;
        layout.depth = layers * slices;
    }
    return layout;
}

cudaChannelFormatDesc addArrays(cb_descriptor &descriptor, const Levels &levels, bool mipmapped,
                                const cudaResourceViewDesc *view) {
    const Array &first = arrayOf(levels[0]);
    descriptor.shape = shapeOf(first);
    descriptor.layered = (first.flags & cudaArrayLayered) != 0;
    if (view != nullptr) {
        requireView(*view, levels, mipmapped);
    }
    for (size_t i = 0; i < levels.size(); i++) {
        if (view == nullptr) {
            addLevel(descriptor, layoutOf(levels[i]), levels.size() > 1);
        } else if (i >= view->firstMipmapLevel && i <= view->lastMipmapLevel) {
            addLevel(descriptor, viewedLayers(arrayOf(levels[i]), *view), levels.size() > 1);
        }
    }
    return first.format;
}

// Returns the resource's own format, whatever the view's.
cudaChannelFormatDesc addResource(cb_descriptor &descriptor, const cudaResourceDesc &resource,
                                  const cudaResourceViewDesc *view) {
    switch (resource.resType) {
    case cudaResourceTypeArray:
        return addArrays(descriptor, {resource.res.array.array}, false, view);
    case cudaResourceTypeMipmappedArray:
        return addArrays(descriptor, levelsOf(resource.res.mipmap.mipmap), true, view);
    case cudaResourceTypeLinear:
        return addLinear(descriptor, resource);
    default:
        require(resource.resType == cudaResourceTypePitch2D);
        return addPitched(descriptor, resource);
    }
}

cb_channel channelOf(const cudaChannelFormatDesc &format, bool scaled) {
    bool isSigned = format.f == cudaChannelFormatKindSigned;
    if (format.f == cudaChannelFormatKindFloat) {
        return format.x == 16 ? CB_HALF : CB_FLOAT;
    }
    if (format.x == 32) {
        return isSigned ? CB_S32 : CB_U32;
    }
    if (format.x == 16) {
        return scaled ? (isSigned ? CB_SNORM16 : CB_UNORM16) : (isSigned ? CB_S16 : CB_U16);
    }
    return scaled ? (isSigned ? CB_SNORM8 : CB_UNORM8) : (isSigned ? CB_S8 : CB_U8);
}

void setChannels(cb_descriptor &descriptor, const cudaChannelFormatDesc &format, bool scaled) {
    descriptor.channels = descriptor.texel_bytes * 8 / format.x;
    descriptor.whole_words = format.x == 32;
    for (cb_channel &channel : descriptor.channel) {
        channel = channelOf(format, scaled);
    }
}

double linearOfSrgb(int code) {
    double value = code / 255.0;
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

int srgbOfLinear(double value) {
    return std::lround(
        255 * (value <= 0.0031308 ? value * 12.92 : 1.055 * std::pow(value, 1 / 2.4) - 0.055));
}

// A GPU's table keeps 8 bits below an exponent that eight codes in a row share.
void decodeSrgb(cb_descriptor &descriptor) {
    for (int code = 0; code < 256; code++) {
        int dropped = std::max(std::ilogb(linearOfSrgb(code | 7)) + CB_SRGB_BITS - 7, 0);
        descriptor.srgb[code] = std::lround(std::ldexp(linearOfSrgb(code), CB_SRGB_BITS - dropped))
                                << dropped;
    }
    // The last of two or four channels is opacity.
    for (u32 i = 0; i == 0 || i + 1 < descriptor.channels; i++) {
        descriptor.channel[i] = CB_SRGB;
    }
}

// A GPU cuts the number to four more bits than it keeps, and rounds a tie toward zero.
s32 normalizedOf(float value, int bits, bool isSigned) {
    value = within(value, isSigned ? -1 : 0, 1);
    bits -= isSigned;
    s64 cut = std::ldexp(std::fabs(value), bits + 4);
    s32 magnitude = (cut * ((1 << bits) - 1) + (1 << (bits + 3)) - 1) >> (bits + 4);
    return value < 0 ? -magnitude : magnitude;
}

u32 storedColor(cb_channel channel, int bits, float color) {
    u32 raw;
    memcpy(&raw, &color, sizeof raw);
    if (channel > CB_SRGB) {
        return normalizedOf(color, bits, channel == CB_SNORM8 || channel == CB_SNORM16);
    }
    if (channel == CB_SRGB) {
        return srgbOfLinear(within(color, 0, 1));
    }
    return channel == CB_HALF ? cb_truncate_to_half(raw) : raw;
}

void setBorder(cb_descriptor &descriptor, const float color[4]) {
    size_t bytes = descriptor.texel_bytes / descriptor.channels;
    for (u32 i = 0; i < descriptor.channels; i++) {
        u32 stored = storedColor(descriptor.channel[i], 8 * bytes, color[i]);
        memcpy(reinterpret_cast<char *>(descriptor.border) + i * bytes, &stored, bytes);
    }
}

void requireSampling(const cudaTextureDesc &sampling, const cudaChannelFormatDesc &format) {
    bool scaled = sampling.readMode != cudaReadModeElementType;
    cb_channel channel = channelOf(format, scaled);
    require(sampling.filterMode != cudaFilterModeLinear || channel >= CB_FLOAT,
            cudaErrorInvalidFilterSetting);
    require(!scaled || channel > CB_SRGB, cudaErrorInvalidNormSetting);
    require(unsigned(sampling.filterMode) <= cudaFilterModeLinear &&
            unsigned(sampling.mipmapFilterMode) <= cudaFilterModeLinear);
    for (cudaTextureAddressMode mode : sampling.addressMode) {
        require(unsigned(mode) <= cudaAddressModeBorder);
    }
}

void setCoordinates(cb_descriptor &descriptor, const cudaTextureDesc &sampling) {
    require(!sampling.seamlessCubemap || descriptor.shape == CB_CUBE);
    descriptor.seamless = sampling.seamlessCubemap != 0;
    bool canRepeat = sampling.normalizedCoords || descriptor.shape == CB_CUBE;
    descriptor.normalized = canRepeat || descriptor.level_count > 1;
    for (int axis = 0; axis < 3; axis++) {
        auto mode = cb_addressing(sampling.addressMode[axis]);
        bool applies = !descriptor.seamless && (canRepeat || mode == CB_BORDER);
        descriptor.addressing[axis] = applies ? mode : CB_CLAMP;
    }

    if (descriptor.shape == CB_PLANE && !descriptor.normalized && !descriptor.blends) {
        descriptor.direct_width = descriptor.levels[0].size[0];
        descriptor.direct_height = descriptor.levels[0].size[1];
    }
}

void setLevels(cb_descriptor &descriptor, const cudaTextureDesc &sampling) {
    float last = descriptor.level_count - 1;
    float lowest = within(sampling.minMipmapLevelClamp, 0, last);
    descriptor.lowest_level = lowest * CB_STEPS;
    descriptor.highest_level = within(sampling.maxMipmapLevelClamp, 0, last) * CB_STEPS;
    descriptor.highest_level = std::max(descriptor.lowest_level, descriptor.highest_level);
    descriptor.level_bias =
        within(sampling.mipmapLevelBias, -LARGEST_BIAS, LARGEST_BIAS) * CB_STEPS;
}

void setFilters(cb_descriptor &descriptor, const cudaTextureDesc &sampling) {
    descriptor.filtered = sampling.filterMode == cudaFilterModeLinear;
    descriptor.blends_levels =
        sampling.mipmapFilterMode == cudaFilterModeLinear && descriptor.level_count > 1;
    descriptor.anisotropic = sampling.maxAnisotropy > 1;
    descriptor.blends = descriptor.filtered || descriptor.blends_levels ||
                        (descriptor.anisotropic && descriptor.channel[0] >= CB_FLOAT);
}

} // namespace

cb_descriptor describeTexture(const cudaResourceDesc &resource, const cudaTextureDesc &sampling,
                              const cudaResourceViewDesc *view) {
    cb_descriptor descriptor = {};
    cudaChannelFormatDesc format = addResource(descriptor, resource, view);
    requireSampling(sampling, format);
    // A view's small integers are read as they are only if the array's own would be.
    bool scaled =
        sampling.readMode != cudaReadModeElementType || channelOf(format, false) >= CB_U32;
    if (view != nullptr && resource.resType <= cudaResourceTypeMipmappedArray) {
        format = formatOfView(view->format);
    }
    setChannels(descriptor, format, scaled);
    if (sampling.sRGB && descriptor.channel[0] == CB_UNORM8) {
        decodeSrgb(descriptor);
    }
    setFilters(descriptor, sampling);
    setBorder(descriptor, sampling.borderColor);
    setCoordinates(descriptor, sampling);
    setLevels(descriptor, sampling);
    return descriptor;
}

cb_descriptor describeSurface(const cudaResourceDesc &resource) {
    require(resource.resType == cudaResourceTypeArray);
    cb_descriptor descriptor = {};
    setChannels(descriptor, addResource(descriptor, resource, nullptr), false);
    const Array &array = arrayOf(resource.res.array.array);
    if (array.extent.height == 0) {
        descriptor.shape = CB_LINE;
    } else if (descriptor.shape == CB_CUBE) {
        descriptor.shape = CB_PLANE;
        descriptor.layered = true;
    }
    return descriptor;
}

} // namespace cudabeans
