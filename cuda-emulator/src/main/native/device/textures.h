// From a texture instruction's coordinates to texels and their weights, as a GPU finds them.

#define NO_OFFSET ((words){0})
#define IN_BORDER (-1)

// A GPU reads zeros from a texture of another shape.
INLINE int fits_texture(const cb_descriptor *t, geometry kind) {
    return t->shape == (kind == IN_3D                              ? CB_VOLUME
                        : kind == IN_CUBE || kind == IN_CUBE_LAYER ? CB_CUBE
                        : kind == IN_1D_LAYER                      ? CB_LINE
                                                                   : CB_PLANE);
}

INLINE s32 signed_field(u32 word, int bits) {
    return (s32)(word << (32 - bits)) >> (32 - bits);
}

// The number rounded down to so many bits of fraction. NaN counts as 0.
INLINE s64 fixed_point(f32 number, f32 limit, int bits) {
    // As unsigned numbers, the bits of negative floats and of NaNs are above any limit's.
    if (__builtin_expect(bits_of_f32(number) < bits_of_f32(limit), 1)) {
        return number * (1 << bits);
    }
    if (!(__builtin_fabsf(number) <= limit)) {
        number = number == number ? __builtin_copysignf(limit, number) : 0;
    }
    return __builtin_floorf(flush(number) * (1 << bits));
}

// In half steps, which is enough both to round down to a texel and to round to the nearest step.
INLINE s64 position_of(const cb_descriptor *t, const cb_level *level, int axis, words c) {
    f32 coordinate = as_f32(c[axis]);
    if (!t->normalized) {
        return fixed_point(coordinate, 0x1p20f, CB_STEP_BITS + 1);
    }
    int bits = level->coordinate_bits[axis];
    cb_addressing mode = t->addressing[axis];

    s64 fixed;
    if (__builtin_expect(c[axis] < bits_of_f32(1), 1)) {
        fixed = fixed_point(coordinate, 1, bits);
    } else if (mode == CB_WRAP || mode == CB_MIRROR) {
        fixed = fixed_point(coordinate, 0x1p24f, bits) & (((mode == CB_WRAP ? 1 : 2) << bits) - 1);
    } else {
        fixed = fixed_point(coordinate, 0x1p10f, bits);
    }
    return fixed * level->size[axis] >> (bits - CB_STEP_BITS - 1);
}

OUTLINE __attribute__((noinline, const)) s32 addressed(cb_addressing mode, s32 index, s32 size) {
    if ((u32)index < size) {
        return index;
    }
    if (mode == CB_CLAMP || mode == CB_BORDER) {
        return mode == CB_CLAMP ? clamp_index(index, 0, size - 1) : IN_BORDER;
    }
    s32 period = mode == CB_WRAP ? size : 2 * size;
    s32 folded = (index % period + period) % period;
    return folded < size ? folded : period - 1 - folded;
}

typedef enum { POINT, LINEAR, GATHER } reading;

// The two texels around a coordinate, and the weight of the second. If only one counts, it is both.
typedef struct {
    s32 index[2], weight;
} span;

INLINE span span_around(s64 position, reading how, s32 offset) {
    if (how == POINT) {
        s32 nearest = (position >> (CB_STEP_BITS + 1)) + offset;
        return (span){{nearest, nearest}};
    }
    s64 steps = ((position + 1) >> 1) - CB_STEPS / 2;
    s32 first = (steps >> CB_STEP_BITS) + offset, weight = steps & (CB_STEPS - 1);
    return (span){{first, first + (weight != 0 || how == GATHER)}, weight};
}

INLINE span span_of(const cb_descriptor *t, const cb_level *level, int axis, reading how, words c,
                    words offset) {
    s32 size = level->size[axis];
    span found = span_around(position_of(t, level, axis, c), how, offset[axis]);
    if (__builtin_expect(found.index[0] < 0 || found.index[1] >= size, 0)) {
        found.index[0] = addressed(t->addressing[axis], found.index[0], size);
        found.index[1] = addressed(t->addressing[axis], found.index[1], size);
        if (t->addressing[axis] == CB_CLAMP && found.index[0] == found.index[1]) {
            found.weight = 0;
        }
    }
    return found;
}

INLINE const u8 *texel_or_border(const cb_descriptor *t, const cb_level *level, s32 x, s32 y,
                                 s32 z) {
    return (x | y | z) < 0 ? (const u8 *)t->border : texel_at(level, (u64)x * t->texel_bytes, y, z);
}

INLINE s32 share_of(s32 whole, s32 weight) {
    return (whole * weight + CB_STEPS / 2) >> CB_STEP_BITS;
}

// Weights are not multiplied: the whole is divided, and rounded to steps at each division.
INLINE void divide_weight(quad *q, s32 whole, s32 right, s32 lower) {
    s32 right_column = share_of(whole, right), left_column = whole - right_column;
    s32 first = share_of(left_column, CB_STEPS - lower), last = share_of(right_column, lower);
    q->weight = (corners){first, right_column - last, left_column - first, last};
    q->has_far_slice = 0;
}

INLINE void fill_quad(quad *q, const cb_descriptor *t, const cb_level *level, span x, span y, s32 z,
                      s32 weight) {
    int inside = (x.index[0] | x.index[1] | y.index[0] | y.index[1] | z) >= 0;
    if (__builtin_expect(inside, 1)) {
        EACH_CORNER(i) {
            q->texel[i] = texel_at(level, (u64)x.index[i % 2] * t->texel_bytes, y.index[i / 2], z);
        }
    } else {
        EACH_CORNER(i) {
            q->texel[i] = texel_or_border(t, level, x.index[i % 2], y.index[i / 2], z);
        }
    }
    divide_weight(q, weight, x.weight, y.weight);
}

// The axes of a cube's faces: outward, rightward and downward. -1 stands for -x and 3 for z.
static const s8 FACE_AXES[CB_FACES][3] = {{1, -3, -2}, {-1, 3, -2}, {2, 1, 3},
                                          {-2, 1, -3}, {3, 1, -2},  {-3, -1, -2}};

typedef struct {
    f32 along[3];
} direction;

INLINE f32 component(direction d, int axis) {
    return axis > 0 ? d.along[axis - 1] : -d.along[-axis - 1];
}

INLINE f32 larger_magnitude(f32 largest, f32 number) {
    return __builtin_fabsf(number) > largest ? __builtin_fabsf(number) : largest;
}

// Where the direction meets a cube that reaches from -1 to 1.
OUTLINE direction onto_cube(direction d) {
    f32 largest = 0;
    for (int i = 0; i < 3; i++) {
        largest = larger_magnitude(largest, d.along[i]);
    }
    for (int i = 0; i < 3; i++) {
        d.along[i] *= flush(1 / largest);
    }
    return d;
}

OUTLINE int face_of(direction d) {
    int axis = 0;
    for (int i = 1; i < 3; i++) {
        if (__builtin_isnan(d.along[axis]) ||
            __builtin_fabsf(d.along[i]) >= __builtin_fabsf(d.along[axis])) {
            axis = i;
        }
    }
    return 2 * axis + (d.along[axis] < 0);
}

INLINE direction direction_of(words c) {
    return (direction){{as_f32(c[0]), as_f32(c[1]), as_f32(c[2])}};
}

// Normalised coordinates on a face, and the face's number.
OUTLINE words project(words c) {
    direction d = onto_cube(direction_of(c));
    int face = face_of(d);
    words projected = {0, 0, face};
    for (int i = 0; i < 2; i++) {
        f32 coordinate = component(d, FACE_AXES[face][i + 1]);
        // Cut to the unit's precision first, since a float would round the sum.
        projected[i] = bits_of_f32((fixed_point(coordinate, 1, 22) + (1 << 22)) * 0x1p-23f);
    }
    return projected;
}

// A texel just beyond an edge of its face is one of the next face.
OUTLINE const u8 *texel_on_cube(const cb_descriptor *t, const cb_level *level, s32 x, s32 y,
                                s32 slice) {
    s32 size = level->size[0], face = slice % CB_FACES;
    const s32 halves[3] = {size, 2 * x + 1 - size, 2 * y + 1 - size}; // from the cube's centre
    direction d;
    for (int i = 0; i < 3; i++) {
        int axis = FACE_AXES[face][i];
        d.along[__builtin_abs(axis) - 1] = axis > 0 ? halves[i] : -halves[i];
    }
    s32 next = face_of(d), index[2];
    for (int i = 0; i < 2; i++) {
        index[i] = clamp_index(((s32)component(d, FACE_AXES[next][i + 1]) + size) / 2, 0, size - 1);
    }
    return texel_or_border(t, level, index[0], index[1], slice - face + next);
}

OUTLINE void fill_seamless_quad(quad *q, const cb_descriptor *t, const cb_level *level, words c,
                                s32 slice, reading how, s32 weight) {
    s32 size = level->size[0];
    s64 across = position_of(t, level, 0, c), down = position_of(t, level, 1, c);
    span x = span_around(across, GATHER, 0), y = span_around(down, GATHER, 0);
    // At a corner all texels take part, whatever their weights.
    if ((u32)x.index[0] < size - 1 || (u32)y.index[0] < size - 1) {
        x = span_around(across, how, 0);
        y = span_around(down, how, 0);
    }
    divide_weight(q, weight, x.weight, y.weight);
    for (int i = 0; i < 4; i++) {
        s32 column = x.index[i % 2], row = y.index[i / 2];
        int missing = (u32)column >= size && (u32)row >= size;
        q->texel[i] = missing ? 0 : texel_on_cube(t, level, column, row, slice);
    }
}

// Only three texels meet at a corner of the cube, and share the weight of the missing fourth.
OUTLINE void share_corner(quad *q) {
    for (int i = 0; i < 4; i++) {
        if (q->texel[i] == 0) {
            q->texel[i] = q->texel[i ^ 3];
            s32 third = (q->weight[i] + 1) / 3;
            q->weight[i ^ 1] += third;
            q->weight[i ^ 2] += third;
            q->weight[i ^ 3] += q->weight[i] - 2 * third;
            q->weight[i] = 0;
        }
    }
}

// A place in a texture, whatever the level.
typedef struct {
    words c, offset;
    s32 slice;
} spot;

INLINE spot spot_of(const cb_descriptor *t, geometry kind, words c, words offset, int offset_bits) {
    int is_cube = kind == IN_CUBE || kind == IN_CUBE_LAYER, faces = is_cube ? CB_FACES : 1;
    spot found = {within_layer(kind, c)};
    found.slice = clamp_index(layer_of(kind, c), 0, t->levels->size[2] / faces - 1) * faces;
    if (is_cube) {
        found.c = project(found.c);
        found.slice += found.c[2];
        return found;
    }
    for (int axis = 0; axis < (kind == IN_3D                          ? 3
                               : kind == IN_2D || kind == IN_2D_LAYER ? 2
                                                                      : 1);
         axis++) {
        found.offset[axis] = signed_field(offset[axis], offset_bits);
    }
    // NVIDIA's assembler lets the sign of a lone offset spill into the next.
    found.offset[1] -= kind == IN_1D && (s32)offset[0] < 0;
    return found;
}

// Adds the quads of one level, and returns the end of the list.
INLINE quad *add_quads(quad *q, const cb_descriptor *t, geometry kind, const cb_level *level,
                       spot at, reading how, s32 weight) {
    if ((kind == IN_CUBE || kind == IN_CUBE_LAYER) && t->seamless && how != POINT) {
        fill_seamless_quad(q, t, level, at.c, at.slice, how, weight);
        if (how == LINEAR) {
            share_corner(q);
        }
        return q + 1;
    }
    span x = span_of(t, level, 0, how, at.c, at.offset);
    int one_row = kind == IN_1D_LAYER || (level->size[1] == 1 && t->addressing[1] != CB_BORDER);
    span y = one_row ? (span){0} : span_of(t, level, 1, how, at.c, at.offset);
    span z = kind == IN_3D ? span_of(t, level, 2, how, at.c, at.offset) : (span){{at.slice}};
    s32 near = share_of(weight, CB_STEPS - z.weight);
    if (kind != IN_3D || near != 0) {
        fill_quad(q++, t, level, x, y, z.index[0], near);
        q[-1].has_far_slice = kind == IN_3D && near != weight;
    }
    if (kind == IN_3D && near != weight) {
        fill_quad(q++, t, level, x, y, z.index[1], weight - near);
    }
    return q;
}

// The level of detail is in steps.
OUTLINE __attribute__((noinline, pure)) words sample(const cb_descriptor *t, geometry kind, words c,
                                                     s32 detail, words offset) {
    if (!fits_texture(t, kind)) {
        return (words){0};
    }
    spot at = spot_of(t, kind, c, offset, 4);
    detail = clamp_index(detail, t->lowest_level, t->highest_level);
    s32 coarser = t->blends_levels ? detail % CB_STEPS : 0;
    const cb_level *level = t->levels + (detail + (t->blends_levels ? 0 : CB_STEPS / 2)) / CB_STEPS;
    quad quads[MAX_QUADS], *end = quads;
    for (int i = 0; i <= (coarser != 0); i++) {
        end = add_quads(end, t, kind, level + i, at, t->filtered ? LINEAR : POINT,
                        i ? coarser : CB_STEPS - coarser);
    }
    if (!t->blends) {
        return read_texel(t, quads->texel[0]);
    }
    return blend_channels(t, quads, end - quads);
}

// What sample does with a plane of one level, without the loops that only others need.
OUTLINE __attribute__((noinline, pure)) words sample_plane(const cb_descriptor *t, words c) {
    quad q;
    if (!t->filtered) {
        add_quads(&q, t, IN_2D, t->levels, (spot){c}, POINT, CB_STEPS);
        return read_texel(t, q.texel[0]);
    }
    add_quads(&q, t, IN_2D, t->levels, (spot){c}, LINEAR, CB_STEPS);
    // Programs often filter at the very centres of texels, where a normal float comes out as it is.
    if (q.weight[0] == CB_STEPS && t->channels == 1 && t->channel[0] == CB_FLOAT &&
        q.texel[0] == q.texel[3] && __builtin_isnormal(*(const f32 *)q.texel[0])) {
        return read_texel(t, q.texel[0]);
    }
    return blend_channels(t, &q, 1);
}

INLINE words tex_f32(const cb_descriptor *t, geometry kind, words c, s32 detail, words offset) {
    if ((kind != IN_1D && kind != IN_2D) || (offset[0] | offset[1]) != 0) {
        return sample(t, kind, c, detail, offset);
    }
    words own = within_layer(kind, c);

    if (__builtin_expect(
            own[0] < bits_of_f32(t->direct_width) && own[1] < bits_of_f32(t->direct_height), 1)) {
        u64 x = (s64)as_f32(own[0]), y = (s64)as_f32(own[1]);
        return read_texel(t, texel_at(t->levels, x * t->texel_bytes, y, 0));
    }
    return t->shape == CB_PLANE && t->level_count == 1 && t->blends == t->filtered
               ? sample_plane(t, own)
               : sample(t, kind, c, detail, offset);
}

// Integer coordinates name a texel, whatever the texture's settings. All outside is zero.
INLINE words tex_s32(const cb_descriptor *t, geometry kind, words c, u32 level, words offset) {
    int is_line = kind == IN_1D || kind == IN_1D_LAYER;
    int fits = is_line ? t->shape <= CB_LINE : t->shape != CB_CUBE && fits_texture(t, kind);
    words own = within_layer(kind, c);
    u32 x = own[0] + signed_field(offset[0], 4);
    u32 y = is_line ? 0 : own[1] + signed_field(offset[1], 4);
    u32 z = kind == IN_3D ? own[2] + signed_field(offset[2], 4) : layer_of(kind, c);
    z = kind == IN_1D_LAYER && t->shape == CB_BUFFER ? 0 : z;
    if (__builtin_expect(!fits || (level != 0 && level >= t->level_count), 0)) {
        return (words){0};
    }
    const cb_level *found = t->levels + level;
    if (__builtin_expect(x >= found->size[0] || (y != 0 && y >= found->size[1]) ||
                             (z != 0 && z >= found->size[2]),
                         0)) {
        return (words){0};
    }
    return read_texel(t, texel_at(found, (u64)x * t->texel_bytes, y, z));
}

// A float passes through the filter even where it is not blended with any other.
OUTLINE u32 gathered(const cb_descriptor *t, const quad *found, int corner, u32 channel) {
    quad q = *found;
    const u8 *texel = q.texel[corner];
    for (int i = 0; i < 4; i++) {
        q.texel[i] = texel != 0 ? texel : q.texel[i];
        q.weight[i] = i == corner ? CB_STEPS : 0;
    }
    share_corner(&q);
    return channel < t->channels && t->channel[channel] >= CB_FLOAT
               ? blend(t, &q, 1, channel)
               : channel_of(t, q.texel[corner], channel);
}

// One channel of the texels that filtering would blend, anticlockwise from the lower left.
OUTLINE words gather(const cb_descriptor *t, geometry kind, words c, int channel, words offset) {
    if (!fits_texture(t, kind)) {
        return (words){0};
    }
    quad q[2];
    add_quads(q, t, kind, t->levels, spot_of(t, kind, c, offset, 6), GATHER, CB_STEPS);
    return (words){gathered(t, q, 2, channel), gathered(t, q, 3, channel),
                   gathered(t, q, 1, channel), gathered(t, q, 0, channel)};
}

// Gives an instruction's results their type. No texture is sparse, so all texels are resident.
#define DELIVER(T, d, resident, result)                                                            \
    const words texel = result;                                                                    \
    _Pragma("GCC unroll 4") for (u32 i = 0; i < LENGTH(d); i++) {                                  \
        d[i] = RESULT_##T(texel, i);                                                               \
    }                                                                                              \
    resident = 1
#define RESULT_u32(texel, i) texel[i]
#define RESULT_s32(texel, i) texel[i]
#define RESULT_f32(texel, i) as_f32(texel[i])
#define RESULT_f16(texel, i) round_to_f16(NEAREST, as_f32(texel[i]))
#define RESULT_f16x2(texel, i)                                                                     \
    (RESULT_f16(texel, 2 * i % 4) | (u32)RESULT_f16(texel, 2 * i % 4 + 1) << 16)
