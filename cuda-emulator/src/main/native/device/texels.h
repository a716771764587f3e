// Reading texels, and blending them in the arithmetic of a GPU's texture unit.

#define FLOAT_SIGN 0x80000000u
#define FLOAT_NAN 0x7fffffffu
#define FLOAT_FRACTION_BITS 23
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

// A compiler drops the calls for the channels that a kernel ignores.
INLINE words read_texel(const cb_descriptor *t, const u8 *texel) {
    if (__builtin_expect(t->whole_words, 1)) {
        const u32 *stored = (const u32 *)texel, count = t->channels;
        return (words){stored[0], count > 1 ? stored[1] : 0, count > 2 ? stored[2] : 0,
                       count > 2 ? stored[3] : 0};
    }
    return (words){channel_of(t, texel, 0), channel_of(t, texel, 1), channel_of(t, texel, 2),
                   channel_of(t, texel, 3)};
}

// Two by two texels, row by row. The weights of all of a sample's quads add up to CB_STEPS. A texel
// whose weight was only rounded to 0 still passes on an infinity or a NaN.
typedef struct {
    const u8 *texel[4];
    s32 weight[4];
} quad;

#define EACH_CORNER(i) _Pragma("GCC unroll 4") for (int i = 0; i < 4; i++)

// Normalised integers are blended exactly, and the result is rounded to 16 bits.
INLINE u32 blend_integers(cb_channel format, const quad *quads, int count, int channel) {
    s32 sum = 0;
    for (const quad *q = quads; q < quads + count; q++) {
        EACH_CORNER(i) {
            sum += q->weight[i] * stored_channel(format, q->texel[i], channel);
        }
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

// A quad's numbers are cut to a fixed count of bits below its largest exponent. Its weighted sum is
// exact, and joins those of earlier quads on a grid that moves in steps of four exponents.
INLINE u32 blend_floats(const cb_descriptor *t, cb_channel format, const quad *quads, int count,
                        int channel) {
    const int kept_bits = format == CB_FLOAT ? 27 : format == CB_HALF ? 14 : 7;
    s64 total = 0;
    s32 grid = 0, largest = 0, infinite = 0;
    for (const quad *q = quads; q < quads + count; q++) {
        u32 value[4];
        s32 top = 0;
        EACH_CORNER(i) {
            u32 read = read_channel(t, format, q->texel[i], channel);
            // Eight sRGB codes in a row share an exponent.
            u32 scale = format == CB_SRGB ? srgb_channel(t, q->texel[i][channel] | 7) : read;
            s32 exponent = q->weight[i] != 0 ? exponent_of(scale) : 0;
            infinite |= exponent_of(read) == INFINITE_EXPONENT;
            value[i] = exponent != 0 ? read : 0;
            top = exponent > top ? exponent : top;
        }
        largest = top > largest ? top : largest;
        f64 units = power_of_two(FLOAT_BIAS + kept_bits - top);
        s64 sum = 0;
        EACH_CORNER(i) {
            sum += (s64)(as_f32(value[i]) * units) * q->weight[i];
        }
        s32 own_grid = top & ~3, next_grid = own_grid > grid ? own_grid : grid;
        total >>= clamp_index(next_grid - grid, 0, 63);
        total += sum * (1 << (top & 3)) >> clamp_index(next_grid - own_grid, 0, 63);
        grid = next_grid;
    }
    if (__builtin_expect(largest == 0 || infinite, 0)) {
        return blend_extremes(t, quads, count, channel);
    }
    f64 unit = power_of_two(grid - FLOAT_BIAS - kept_bits - CB_STEP_BITS);
    return round_blend(total * unit, format != CB_FLOAT);
}

OUTLINE __attribute__((noinline)) u32 blend(const cb_descriptor *t, const quad *quads, int count,
                                            int channel) {
    switch (t->channel[channel]) {
    case CB_FLOAT:
        return blend_floats(t, CB_FLOAT, quads, count, channel);
    case CB_HALF:
    case CB_SRGB:
        return blend_floats(t, t->channel[channel] == CB_HALF ? CB_HALF : CB_SRGB, quads, count,
                            channel);
    case CB_UNORM8:
        return blend_integers(CB_UNORM8, quads, count, channel);
    default:
        return blend_integers(t->channel[channel], quads, count, channel);
    }
}
