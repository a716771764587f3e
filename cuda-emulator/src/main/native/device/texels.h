// Reading texels, and blending them in the arithmetic of a GPU's texture unit.

#define FLOAT_NAN 0x7fffffffu
#define FLOAT_FRACTION_BITS 23
#define FLOAT_KEPT_BITS 27
#define FLOAT_BIAS 127
#define INFINITE_EXPONENT 255

// Unlike cvt, a texture unit keeps a NaN's payload.
INLINE u32 half_channel(u16 half) {
    u32 sign = (u32)(half >> 15) << 31, magnitude = (half & 0x7fff) << 13;
    return sign | (magnitude >= 0x7c00 << 13 ? magnitude | 0x7f800000
                                             : bits_of_f32(as_f32(magnitude) * 0x1p112f));
}

INLINE u32 srgb_channel(const cb_descriptor *t, u8 code) {
    return bits_of_f32((f32)t->srgb[code] / (1 << CB_SRGB_BITS));
}

INLINE u32 normalized_channel(s32 value, s32 one) {
    return bits_of_f32((f32)(value < -one ? -one : value) / one);
}

INLINE s32 stored_channel(cb_channel format, const u8 *texel, int i) {
    switch (format) {
    case CB_U8:
    case CB_UNORM8:
    case CB_SRGB:
        return texel[i];
    case CB_S8:
    case CB_SNORM8:
        return (s8)texel[i];
    case CB_U16:
    case CB_UNORM16:
    case CB_HALF:
        return ((const u16 *)texel)[i];
    case CB_S16:
    case CB_SNORM16:
        return ((const s16 *)texel)[i];
    default:
        return ((const s32 *)texel)[i];
    }
}

INLINE u32 read_channel(const cb_descriptor *t, cb_channel format, const u8 *texel, int i) {
    s32 stored = stored_channel(format, texel, i);
    switch (format) {
    case CB_HALF:
        return half_channel(stored);
    case CB_SRGB:
        return srgb_channel(t, stored);
    case CB_UNORM8:
        return normalized_channel(stored, 0xff);
    case CB_SNORM8:
        return normalized_channel(stored, 0x7f);
    case CB_UNORM16:
        return normalized_channel(stored, 0xffff);
    case CB_SNORM16:
        return normalized_channel(stored, 0x7fff);
    default:
        return stored;
    }
}

OUTLINE __attribute__((noinline, pure)) u32 channel_of(const cb_descriptor *t, const u8 *texel,
                                                       u32 i) {
    return i < t->channels ? read_channel(t, t->channel[i], texel, i) : 0;
}

// What a macro gives for each of a texture's channels, and 0 for those that it lacks.
#define CHANNELS(t, of)                                                                            \
    ((t)->channels == 1   ? (words){of(0)}                                                         \
     : (t)->channels == 2 ? (words){of(0), of(1)}                                                  \
                          : (words){of(0), of(1), of(2), of(3)})

OUTLINE __attribute__((noinline, pure)) words read_narrow_texel(const cb_descriptor *t,
                                                                const u8 *texel) {
#define BYTE(i) texel[i]
#define SCALED_BYTE(i) read_channel(t, CB_UNORM8, texel, i)
#define ANY(i) channel_of(t, texel, i)
    return t->channel[0] == CB_U8       ? CHANNELS(t, BYTE)
           : t->channel[0] == CB_UNORM8 ? CHANNELS(t, SCALED_BYTE)
                                        : CHANNELS(t, ANY);
#undef BYTE
#undef SCALED_BYTE
#undef ANY
}

INLINE words read_texel(const cb_descriptor *t, const u8 *texel) {
    if (__builtin_expect(!t->whole_words, 0)) {
        return read_narrow_texel(t, texel);
    }
    const u32 *stored = (const u32 *)texel, count = t->channels;
    return (words){stored[0], count > 1 ? stored[1] : 0, count > 2 ? stored[2] : 0,
                   count > 2 ? stored[3] : 0};
}

typedef s32 corners __attribute__((vector_size(16)));
typedef f64 wide_corners __attribute__((vector_size(32)));

// Two by two texels, row by row. The weights of all of a sample's quads add up to CB_STEPS. A texel
// whose weight was only rounded to 0 still passes on an infinity or a NaN.
typedef struct {
    const u8 *texel[4];
    corners weight;
    int has_far_slice; // which is the next quad
} quad;

// Two slices of each of two levels.
#define MAX_QUADS 4

#define EACH_CORNER(i) _Pragma("GCC unroll 4") for (int i = 0; i < 4; i++)

// Integers are blended exactly. A normalised result is then rounded to 16 bits.
INLINE u32 blend_integers(cb_channel format, const quad *quads, int count, int channel) {
    s64 sum = 0;
    for (const quad *q = quads; q < quads + count; q++) {
        EACH_CORNER(i) {
            s64 stored = stored_channel(format, q->texel[i], channel);
            sum += q->weight[i] * (format == CB_U32 ? (u32)stored : stored);
        }
    }
    if (format < CB_FLOAT) {
        return (sum + (format < CB_U32 ? CB_STEPS / 2 : 0)) >> CB_STEP_BITS;
    }
    if (format == CB_SNORM8) {
        // The hardware's approximation of 32767 / (127 * 256) times the sum.
        return normalized_channel(sum + ((sum + (sum >> 12) * 16 + 64) >> 7), 0x7fff);
    }
    s32 rounded = (sum * (format == CB_UNORM8 ? 0x101 : 1) + CB_STEPS / 2) >> CB_STEP_BITS;
    return normalized_channel(rounded, format == CB_SNORM16 ? 0x7fff : 0xffff);
}

INLINE s32 exponent_of(u32 bits) {
    return bits >> FLOAT_FRACTION_BITS & 0xff;
}

INLINE f64 power_of_two(s32 exponent) {
    return as_f64((u64)(1023 + exponent) << 52);
}

// Rounds a tie away from zero. Below the normal range, a half loses bits and a float is flushed.
INLINE u32 round_blend(f64 sum, int half) {
    if (!half && __builtin_expect(__builtin_fabs(sum) >= 0x1p-126, 1)) {
        // A sum has at most 40 bits, so this moves nothing but a tie across a boundary.
        return bits_of_f32(sum * (1 + 0x1p-48));
    }
    sum += 0.0; // a sum that cancels has no sign
    u64 last_bit = 1ull << (half ? 52 - 10 : 52 - FLOAT_FRACTION_BITS);
    f32 rounded = as_f64((bits_of_f64(sum) + last_bit / 2) & -last_bit);
    if (half && __builtin_fabs(sum) < 0x1p-14) {
        rounded = __builtin_copysign((s32)(__builtin_fabs(sum) * 0x1p24 + 0.5) * 0x1p-24, sum);
    }
    return bits_of_f32(flush(rounded));
}

// The blend of zeros, infinities and NaNs, which no weight changes.
OUTLINE __attribute__((noinline)) u32 blend_extremes(const cb_descriptor *t, const quad *quads,
                                                     int count, int channel) {
    f64 sum = -0.0;
    for (int i = 0; i < 4 * count; i++) {
        f32 value = flush(as_f32(channel_of(t, quads[i / 4].texel[i % 4], channel)));
        sum += __builtin_isfinite(value) && value != 0 ? 0 : value;
    }
    u32 nan = t->channel[channel] == CB_FLOAT ? FLOAT_NAN : half_channel(0x7fff);
    return sum == sum ? bits_of_f32(sum) : nan;
}

#define CORNERS(f) ((corners){f(0), f(1), f(2), f(3)})

INLINE corners larger(corners a, corners b) {
    return (a & (a > b)) | (b & ~(a > b));
}

// Gives each corner the largest of the four.
INLINE corners largest_of(corners a) {
    a = larger(a, (corners){a[1], a[0], a[3], a[2]});
    return larger(a, (corners){a[2], a[3], a[0], a[1]});
}

// A quad's exact weighted sum, once its numbers are cut to so many bits below the largest.
typedef struct {
    f64 sum;
    s32 exponent; // of the largest, with a float's bias
} partial;

INLINE partial blend_quad(const cb_descriptor *t, cb_channel format, const quad *q, int channel,
                          int kept_bits) {
#define READ(i) read_channel(t, format, q->texel[i], channel)
#define LAST_OF_EIGHT(i) srgb_channel(t, q->texel[i][channel] | 7)
    corners value = CORNERS(READ), weight = q->weight;
    corners exponent = value >> FLOAT_FRACTION_BITS & 0xff;
    // Eight sRGB codes in a row share an exponent.
    corners scale = format == CB_SRGB ? CORNERS(LAST_OF_EIGHT) >> FLOAT_FRACTION_BITS : exponent;
    corners top = largest_of(scale & ((weight != 0) | (scale == INFINITE_EXPONENT)));
    corners dropped = top - exponent + (FLOAT_KEPT_BITS - kept_bits);
    corners counts = (exponent != 0) & ((corners)((words)dropped <= FLOAT_KEPT_BITS));
    corners significand = ((value & 0x7fffff) | 0x800000)
                          << (FLOAT_KEPT_BITS - FLOAT_FRACTION_BITS);
    corners negative = value >> 31;
    wide_corners products =
        __builtin_convertvector(significand >> (dropped & counts), wide_corners) *
        __builtin_convertvector(((weight & counts) ^ negative) - negative, wide_corners);
    f64 unit = power_of_two(top[0] - FLOAT_BIAS - kept_bits - CB_STEP_BITS);
    return (partial){((products[0] + products[2]) + (products[1] + products[3])) * unit, top[0]};
#undef READ
#undef LAST_OF_EIGHT
}

// Sums are added on a grid that moves in steps of four exponents.
INLINE f64 down_to_grid(f64 sum, s32 exponent, int kept_bits) {
    s32 grid = (exponent & ~3) - FLOAT_BIAS - kept_bits - CB_STEP_BITS;
    return __builtin_floor(sum * power_of_two(-grid)) * power_of_two(grid);
}

INLINE u32 blend_floats(const cb_descriptor *t, cb_channel format, const quad *quads, int count,
                        int channel) {
    const int kept_bits = format == CB_FLOAT ? FLOAT_KEPT_BITS : format == CB_HALF ? 14 : 7;
    f64 total = 0;
    s32 top = 0;
    for (const quad *q = quads; q < quads + count; q++) {
        partial near = blend_quad(t, format, q, channel, kept_bits), far = {0};
        if (count > 1 && q->has_far_slice) {
            far = blend_quad(t, format, ++q, channel, kept_bits);
        }
        top = near.exponent > top ? near.exponent : top;
        top = far.exponent > top ? far.exponent : top;
        total = count == 1
                    ? near.sum
                    : down_to_grid(total, top, kept_bits) + down_to_grid(near.sum, top, kept_bits) +
                          down_to_grid(far.sum, top, kept_bits);
    }
    if (__builtin_expect(top == 0 || top == INFINITE_EXPONENT, 0)) {
        return blend_extremes(t, quads, count, channel);
    }
    return round_blend(total, format != CB_FLOAT);
}

OUTLINE __attribute__((noinline, pure)) u32 blend(const cb_descriptor *t, const quad *quads,
                                                  int count, int channel) {
    cb_channel format = t->channel[channel];
    return format == CB_FLOAT  ? blend_floats(t, CB_FLOAT, quads, count, channel)
           : format == CB_HALF ? blend_floats(t, CB_HALF, quads, count, channel)
           : format == CB_SRGB ? blend_floats(t, CB_SRGB, quads, count, channel)
                               : blend_integers(format, quads, count, channel);
}

// The commonest formats get code of their own.
INLINE words blend_channels(const cb_descriptor *t, const quad *quads, int count) {
    if (t->channel[0] == CB_FLOAT && t->channels == 1) {
        return (words){blend_floats(t, CB_FLOAT, quads, count, 0)};
    }
#define BLEND_BYTES(i) blend_integers(CB_UNORM8, quads, count, i)
#define BLEND(i) blend(t, quads, count, i)
    return t->channel[0] == CB_UNORM8 ? CHANNELS(t, BLEND_BYTES) : CHANNELS(t, BLEND);
#undef BLEND_BYTES
#undef BLEND
}
