// What the handle of a texture or surface object leads to. This file is both C and C++.
#ifndef CB_DESCRIPTOR_H
#define CB_DESCRIPTOR_H

// A handle is its descriptor's device address, with a serial number in the bits above.
#define CB_ADDRESS_BITS 48

#define CB_MAX_LEVELS 16
#define CB_FACES 6

// Filter weights, and the positions and levels of detail that give them, count in these steps.
#define CB_STEP_BITS 8
#define CB_STEPS 256

// The unit of the sRGB table is 2 to the minus this.
#define CB_SRGB_BITS 14

// In the order of cudaTextureAddressMode.
typedef enum { CB_WRAP, CB_CLAMP, CB_MIRROR, CB_BORDER } cb_addressing;

// A one-dimensional array is a plane to textures, unless it has layers, and a line to surfaces.
typedef enum { CB_BUFFER, CB_LINE, CB_PLANE, CB_VOLUME, CB_CUBE } cb_shape;

// How a channel is stored and read. Those from CB_FLOAT on give floats.
typedef enum {
    CB_U8,
    CB_S8,
    CB_U16,
    CB_S16,
    CB_U32,
    CB_S32,
    CB_FLOAT,
    CB_HALF,
    CB_SRGB,
    CB_UNORM8,
    CB_SNORM8,
    CB_UNORM16,
    CB_SNORM16
} cb_channel;

typedef struct {
    u8 *texels;
    u64 row_bytes, slice_bytes;
    s32 size[3];           // layers and faces count as depth
    u8 coordinate_bits[3]; // how much of a normalised coordinate's fraction counts
} cb_level;

typedef struct {
    u64 key; // a texture's handle, the complement of a surface's, or 0 once it cannot be used
    cb_shape shape;
    cb_channel channel[4];
    u32 channels, texel_bytes;
    cb_addressing addressing[3];
    u8 layered, normalized, filtered, seamless, anisotropic, blends_levels;
    u8 blends;      // whether texels pass through the filter, even if one at a time
    u8 whole_words; // whether channels are read as they are stored, 32 bits each
    // The size of a plane whose coordinates simply name a texel, and 0 for any other object.
    float direct_width, direct_height;
    s32 level_bias, lowest_level, highest_level; // in steps
    u32 level_count;
    u32 border[4]; // as a stored texel
    cb_level levels[CB_MAX_LEVELS];
    u16 srgb[256];
} cb_descriptor;

// Rounds toward zero, as a GPU does when it stores a float in a half-precision channel.
static inline u16 cb_truncate_to_half(u32 bits) {
    u32 sign = bits >> 16 & 0x8000, fraction = bits & 0x7fffff;
    s32 exponent = (s32)(bits >> 23 & 0xff) - 112;
    if (exponent == 0xff - 112) {
        return sign | 0x7c00 | fraction >> 13 | (fraction != 0 && fraction >> 13 == 0);
    }
    if (exponent > 0) {
        return sign | (exponent < 31 ? exponent << 10 | fraction >> 13 : 0x7bff);
    }
    return sign | (exponent > -10 ? (fraction | 0x800000) >> (14 - exponent) : 0);
}

#endif
