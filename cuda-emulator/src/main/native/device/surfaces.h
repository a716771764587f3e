// Loads, stores and reductions on surfaces.

typedef enum { TRAP_OUTSIDE, CLAMP_OUTSIDE, ZERO_OUTSIDE } boundary;

// A GPU reads zeros from a surface of another shape, and drops what is written to it.
INLINE int fits_surface(const cb_descriptor *s, geometry kind) {
    return kind == IN_3D ? s->shape == CB_VOLUME
                         : (s->shape == CB_LINE) == (kind == IN_1D || kind == IN_1D_LAYER);
}

// The first coordinate counts in units of so many bytes. Null stands for a place that is not there.
INLINE u8 *surface_place(cb_thread *self, const char *where, const cb_descriptor *s, geometry kind,
                         boundary outside, words c, s64 unit, s64 bytes) {
    const cb_level *level = s->levels;
    words own = within_layer(kind, c);
    s64 x = (s32)own[0] * unit, y = (s32)own[1];
    s64 z = kind == IN_3D ? (s32)own[2] : (u16)layer_of(kind, c);
    s64 last_x = (s64)level->row_bytes - bytes;
    if (__builtin_expect(x % bytes != 0, 0)) {
        raise_fault(self, CB_MISALIGNED, bytes, where);
    }
    if (!fits_surface(s, kind)) {
        return 0;
    }
    if (__builtin_expect(
            x < 0 || x > last_x || (u64)y >= level->size[1] || (u64)z >= level->size[2], 0)) {
        if (outside == TRAP_OUTSIDE) {
            raise_fault(self, CB_OUTSIDE_SURFACE, 0, where);
        }
        if (outside == ZERO_OUTSIDE || last_x < 0) {
            return 0;
        }
        x = clamp_index(x, 0, last_x - last_x % bytes);
        y = clamp_index(y, 0, level->size[1] - 1);
        z = clamp_index(z, 0, level->size[2] - 1);
    }
    return texel_at(level, x, y, z);
}

#define SURFACE_PLACE(s, kind, outside, c, unit, bytes)                                            \
    surface_place(self, HERE, s, kind, outside, WORDS(c), unit, bytes)

// Converts each value to its channel's format.
OUTLINE void store_formatted(const cb_descriptor *s, u8 *place, words values) {
    for (u32 i = 0; i < s->channels; i++) {
        switch (s->channel[i]) {
        case CB_U8:
            place[i] = clamp_index(values[i], 0, 0xff);
            break;
        case CB_S8:
            place[i] = clamp_index((s32)values[i], -0x80, 0x7f);
            break;
        case CB_U16:
            ((u16 *)place)[i] = clamp_index(values[i], 0, 0xffff);
            break;
        case CB_S16:
            ((u16 *)place)[i] = clamp_index((s32)values[i], -0x8000, 0x7fff);
            break;
        case CB_HALF:
            ((u16 *)place)[i] = cb_truncate_to_half(values[i]);
            break;
        default:
            ((u32 *)place)[i] = values[i];
        }
    }
}

// A formatted reduction takes from the surface whether its numbers have a sign.
#define FORMATTED(s, Bits, update, old, b)                                                         \
    (s->channel[0] == CB_S32 ? update((SIGNED_##Bits)old, (SIGNED_##Bits)b) : update(old, b))
#define SIGNED_b32 s32
#define SIGNED_b64 s64
#define SUM(old, b) (old + b)
