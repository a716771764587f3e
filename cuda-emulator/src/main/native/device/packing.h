// Conversions to and from the formats that are narrower than their registers.

INLINE u32 round_to_tf32(f32 a, int finite) {
    u32 bits = bits_of_f32(a);
    u32 rounded = (__builtin_isfinite(a) ? bits + 0x1000 : bits) & ~0x1fffu;
    return finite && !__builtin_isfinite(as_f32(rounded)) ? rounded - 0x2000 : rounded;
}

// An 8-bit result is always finite, or the one NaN.
OUTLINE u8 round_to_fp8(f32 a, int rectified, int fraction_bits, f32 largest) {
    if (a != a) {
        return 0x7f;
    }
    u8 sign = bits_of_f32(a) >> 24 & 0x80;
    f32 bounded = min_f32(__builtin_fabsf(a), largest, 0);
    int bias = (1 << (6 - fraction_bits)) - 1;
    return sign && rectified ? 0 : sign | round_magnitude(NEAREST, 0, bounded, fraction_bits, bias);
}

INLINE u16 round_to_e4m3x2(f32 low, f32 high, int rectified) {
    return round_to_fp8(high, rectified, 3, 448) << 8 | round_to_fp8(low, rectified, 3, 448);
}

INLINE u16 round_to_e5m2x2(f32 low, f32 high, int rectified) {
    return round_to_fp8(high, rectified, 2, 57344) << 8 | round_to_fp8(low, rectified, 2, 57344);
}

INLINE f16 e4m3_as_f16(u8 a) {
    f16 scaled = (a & 0x80) << 8 | (a & 0x7f) << 7;
    return (a & 0x7f) == 0x7f ? HALF_NAN : round_to_f16(NEAREST, widen_f16(scaled) * 0x1p8f);
}

INLINE f16 e5m2_as_f16(u8 a) {
    return (a & 0x7f) > 0x7c ? HALF_NAN : a << 8;
}

#define widen_e4m3x2(a) ((u32)e4m3_as_f16(a >> 8) << 16 | e4m3_as_f16(a))
#define widen_e5m2x2(a) ((u32)e5m2_as_f16(a >> 8) << 16 | e5m2_as_f16(a))

INLINE u32 pack_fields(s32 high, s32 low, u32 rest, u32 width, int is_signed) {
    u32 fields = insert_bits(clamp_to_width(low, is_signed, width), rest << 2 * width, 0, width);
    return insert_bits(clamp_to_width(high, is_signed, width), fields, width, width);
}
