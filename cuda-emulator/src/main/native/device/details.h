// The level of detail that a texture instruction's operands select.

#define DETAIL_LIMIT 64

INLINE s32 detail_f32(const cb_descriptor *t, u32 level) {
    s32 steps = fixed_point(__builtin_fabsf(as_f32(level)), DETAIL_LIMIT, CB_STEP_BITS);
    return ((s32)level < 0 ? -steps : steps) + t->level_bias;
}

#define detail_s32(t, level) (level)

// The hardware's estimate of the length of a + sign * b.
OUTLINE f32 rough_length(direction a, f32 sign, direction b) {
    f32 largest = 0, smallest = __builtin_inff(), sum = 0;
    for (int i = 0; i < 3; i++) {
        f32 part = larger_magnitude(0, a.along[i] + sign * b.along[i]);
        largest = larger_magnitude(largest, part);
        smallest = part < smallest ? part : smallest;
        sum += part;
    }
    return __builtin_isinf(largest)
               ? largest
               : largest + (sum - largest - smallest) * (11 / 32.0f) + smallest / 4;
}

// A gradient in texels of the first level. With three coordinates a GPU takes the difference of two
// places, and on a cube it measures that over the edge between them.
OUTLINE direction in_texels(const cb_descriptor *t, geometry kind, words c, words gradient) {
    direction d = direction_of(gradient), start = direction_of(within_layer(kind, c)), end;
    const s32 *size = t->levels->size;
    for (int i = 0; i < 3; i++) {
        end.along[i] = start.along[i] + d.along[i];
    }
    if (t->shape != CB_CUBE) {
        for (int i = 0; i < 3; i++) {
            d.along[i] = (kind == IN_3D ? end.along[i] - start.along[i] : d.along[i]) * size[i];
            d.along[i] = d.along[i] == d.along[i] ? d.along[i] : 0;
        }
        return d;
    }
    start = onto_cube(start);
    end = onto_cube(end);
    for (int i = 0; i < 3; i++) {
        d.along[i] = (end.along[i] - start.along[i]) * size[0] / 2;
    }
    int from = face_of(start) / 2, to = face_of(end) / 2;
    if (from != to) {
        d.along[to] += __builtin_copysignf(d.along[from], end.along[to]);
        d.along[from] = 0;
    }
    return d;
}

// The level of detail at which the longest of the gradients and their diagonals spans a texel.
OUTLINE s32 detail_of_gradients(const cb_descriptor *t, geometry kind, words c, words dx,
                                words dy) {
    direction x = in_texels(t, kind, c, dx), y = in_texels(t, kind, c, dy);
    f32 side = larger_magnitude(larger_magnitude(0, rough_length(x, 0, x)), rough_length(y, 0, y));
    f32 diagonal = larger_magnitude(rough_length(x, 1, y), rough_length(x, -1, y));
    u32 length = bits_of_f32(larger_magnitude(side, diagonal * (11 / 16.0f)));
    // Each squaring of the significand gives one more bit of its logarithm.
    s32 logarithm = exponent_of(length) - FLOAT_BIAS;
    f32 significand = as_f32(length % (1 << FLOAT_FRACTION_BITS) | bits_of_f32(1));
    for (int bit = 0; bit <= CB_STEP_BITS; bit++) {
        significand *= significand;
        logarithm = 2 * logarithm + (significand >= 2);
        significand /= significand >= 2 ? 2 : 1;
    }
    return ((logarithm + 1) >> 1) + t->level_bias;
}

#define GRADIENT_DETAIL(t, kind, c, dx, dy)                                                        \
    (t->anisotropic ? FAULT(CB_ANISOTROPY, 0) : (void)0,                                           \
     detail_of_gradients(t, kind, WORDS(c), WORDS(dx), WORDS(dy)))
