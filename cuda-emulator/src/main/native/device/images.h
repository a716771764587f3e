// What textures and surfaces have in common: handles, coordinates and sizes.

typedef u32 words __attribute__((vector_size(16)));

#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define WORD_OR_ZERO(array, i) (i < LENGTH(array) ? (array)[i] : 0)
#define WORDS(array)                                                                               \
    ((words){(array)[0], WORD_OR_ZERO(array, 1), WORD_OR_ZERO(array, 2), WORD_OR_ZERO(array, 3)})

#define DESCRIPTOR(handle, wanted)                                                                 \
    ({                                                                                             \
        u64 address = (handle) & ((1ull << CB_ADDRESS_BITS) - 1);                                  \
        const cb_descriptor *found = (const cb_descriptor *)HOST(address);                         \
        if (__builtin_expect(address - CB_DEVICE_START >= CB_DEVICE_SPAN, 0) ||                    \
            __builtin_expect(found->key != (wanted), 0)) {                                         \
            FAULT(CB_BAD_OBJECT, handle);                                                          \
        }                                                                                          \
        found;                                                                                     \
    })
#define TEXTURE(handle) DESCRIPTOR(handle, handle)
#define SURFACE(handle) DESCRIPTOR(handle, ~(handle))

// How an instruction sees its object. A layer comes first among the coordinates.
typedef enum { IN_1D, IN_2D, IN_3D, IN_CUBE, IN_1D_LAYER, IN_2D_LAYER, IN_CUBE_LAYER } geometry;

INLINE u32 layer_of(geometry kind, words c) {
    return kind >= IN_1D_LAYER ? c[0] : 0;
}

// The coordinates within a layer; those that the geometry lacks are 0.
INLINE words within_layer(geometry kind, words c) {
    words own = kind >= IN_1D_LAYER ? (words){c[1], c[2], c[3]} : c;
    int has_y = kind != IN_1D && kind != IN_1D_LAYER;
    int has_z = kind == IN_3D || kind == IN_CUBE || kind == IN_CUBE_LAYER;
    return (words){own[0], has_y ? own[1] : 0, has_z ? own[2] : 0};
}

INLINE s64 clamp_index(s64 index, s64 lowest, s64 highest) {
    return index < lowest ? lowest : index > highest ? highest : index;
}

INLINE u8 *texel_at(const cb_level *level, u64 byte, u64 y, u64 z) {
    return level->texels + z * level->slice_bytes + y * level->row_bytes + byte;
}

// What txq and suq answer, where layers count as the first dimension that a layer lacks.
INLINE u32 extent_of(const cb_descriptor *t, u32 level, int axis) {
    if (level >= t->level_count) {
        return 0;
    }
    const s32 *size = t->levels[level].size;
    switch (t->shape) {
    case CB_BUFFER:
        return axis == 0 ? size[0] : 0;
    case CB_LINE:
        return axis == 0 ? size[0] : axis == 1 && t->layered ? size[2] : 0;
    case CB_VOLUME:
        return size[axis];
    default:
        return axis < 2      ? size[axis]
               : !t->layered ? 0
                             : size[2] / (t->shape == CB_CUBE ? CB_FACES : 1);
    }
}
