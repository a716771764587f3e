// D = A * B + C over the fragments of a warp. A lane brings its C, A and B in that order, and
// for a sparse A its metadata and the selector.
//
// Every input but f64 is multiplied as f32, in which each product is exact, and so is every sum of
// the narrow integers. A vector holds one value for each of the 8 lines of a tile.

typedef u32 u32x8 __attribute__((vector_size(32), aligned(4)));
typedef s32 s32x8 __attribute__((vector_size(32), aligned(4)));
typedef f32 f32x8 __attribute__((vector_size(32), aligned(4)));

// One register of the whole warp: a vector for each member of a quad.
typedef u32x8 warp_register[QUAD];

#define CHOOSE(condition, yes, no) (((u32x8)(condition) & (yes)) | (~(u32x8)(condition) & (no)))
#define AS_FLOATS(integers) __builtin_convertvector((s32x8)(integers), f32x8)
#define FLOAT_SIGN 0x80000000u
#define FLOAT_INFINITY 0x7f800000
#define SUM_NAN 0x7fffffff

// The compiler makes one shuffle of each of these.
#define MIX_WORDS(a, b, i)                                                                         \
    (u32x8) {                                                                                      \
        a[i], b[i], a[i + 1], b[i + 1], a[i + 4], b[i + 4], a[i + 5], b[i + 5]                     \
    }
#define MIX_PAIRS(a, b, i)                                                                         \
    (u32x8) {                                                                                      \
        a[i], a[i + 1], b[i], b[i + 1], a[i + 4], a[i + 5], b[i + 4], b[i + 5]                     \
    }
#define MIX_QUADS(a, b, i)                                                                         \
    (u32x8) {                                                                                      \
        a[i], a[i + 1], a[i + 2], a[i + 3], b[i], b[i + 1], b[i + 2], b[i + 3]                     \
    }

INLINE void transpose_vectors(u32x8 square[8]) {
    u32x8 words[8], pairs[8];
    UNROLLED for (u32 i = 0; i < 8; i += 2) {
        words[i] = MIX_WORDS(square[i], square[i + 1], 0);
        words[i + 1] = MIX_WORDS(square[i], square[i + 1], 2);
    }
    UNROLLED for (u32 i = 0; i < 8; i += 2) {
        u32 from = i / 4 * 4 + i / 2 % 2;
        pairs[i] = MIX_PAIRS(words[from], words[from + 2], 0);
        pairs[i + 1] = MIX_PAIRS(words[from], words[from + 2], 2);
    }
    UNROLLED for (u32 i = 0; i < 4; i++) {
        square[i] = MIX_QUADS(pairs[i], pairs[i + 4], 0);
        square[i + 4] = MIX_QUADS(pairs[i], pairs[i + 4], 4);
    }
}

// Copies 8 registers from the lanes, or to them.
INLINE void exchange_registers(u64 values[32], warp_register all[], u32 first, pred to_lanes) {
    for (u32 member = 0; member < QUAD; member++) {
        u32x8 square[8];
        UNROLLED for (u32 i = 0; i < 8; i++) {
            const u32 *held = &LANE_AT(i * QUAD + member)->words[first];
            square[i] = to_lanes ? all[first + i][member] : *(const u32x8 *)held;
        }
        transpose_vectors(square);
        UNROLLED for (u32 i = 0; i < 8; i++) {
            u32 *held = &LANE_AT(i * QUAD + member)->words[first];
            *(to_lanes ? (u32x8 *)held : &all[first + i][member]) = square[i];
        }
    }
}

// These take an element from the top bits of each word.
#define FLOATS_OF_F16(top)                                                                         \
    ({                                                                                             \
        s32x8 magnitude = (s32x8)((top)&0x7fff0000) >> 3;                                          \
        s32x8 finite = (s32x8)((f32x8)magnitude * 0x1p112f);                                       \
        s32x8 special = (magnitude >= 0x7c00 << 13) & FLOAT_INFINITY;                              \
        (f32x8)((u32x8)(finite | special) | ((top)&FLOAT_SIGN));                                   \
    })
#define FLOATS_OF_E4M3(top)                                                                        \
    ({                                                                                             \
        u32x8 magnitude = (top)&0x7f000000;                                                        \
        u32x8 finite = (u32x8)((f32x8)(magnitude >> 4) * 0x1p120f);                                \
        (f32x8)(finite | ((top)&FLOAT_SIGN) | (u32x8)(magnitude == 0x7f000000));                   \
    })

// Gives the elements of one register in their order along a line.
typedef void widening(f32x8 *elements, const warp_register packed);
#define DEFINE_WIDENING(name, bits, value)                                                         \
    OUTLINE void elements_of_##name(f32x8 *elements, const warp_register packed) {                 \
        for (u32 member = 0; member < QUAD; member++) {                                            \
            UNROLLED for (u32 end = bits; end <= 32; end += bits) {                                \
                u32x8 top = packed[member] << (32 - end);                                          \
                *elements++ = value;                                                               \
            }                                                                                      \
        }                                                                                          \
    }
DEFINE_WIDENING(tf32, 32, (f32x8)(top & 0xffffe000))
DEFINE_WIDENING(bf16, 16, (f32x8)(top & 0xffff0000))
DEFINE_WIDENING(f16, 16, FLOATS_OF_F16(top))
DEFINE_WIDENING(e5m2, 8, FLOATS_OF_F16(top & 0xff000000))
DEFINE_WIDENING(e4m3, 8, FLOATS_OF_E4M3(top))
DEFINE_WIDENING(s8, 8, AS_FLOATS((s32x8)top >> 24))
DEFINE_WIDENING(u8, 8, AS_FLOATS(top >> 24))
DEFINE_WIDENING(s4, 4, AS_FLOATS((s32x8)top >> 28))
DEFINE_WIDENING(u4, 4, AS_FLOATS(top >> 28))
// Of bits, "and" is their product, and "xor" is half of 1 less the product of their signs.
DEFINE_WIDENING(and, 1, AS_FLOATS(top >> 31))
DEFINE_WIDENING(xor, 1, AS_FLOATS((s32x8)top >> 31 | 1))
enum { ELEMENT_BITS_and = 1, ELEMENT_BITS_xor = 1 };

typedef struct matrix_product matrix_product;

// The sums of one tile, a vector for each column.
typedef void tile_product(const matrix_product *form, f32x8 sums[8], const f32x8 *a, const f32x8 *b,
                          const warp_register metadata[2], u32 down);

// Adds the tile with that number in C to its sums, and puts them in D.
typedef void accumulation(const matrix_product *form, warp_register d[], const warp_register c[],
                          u32 tile, const f32x8 sums[8]);

struct matrix_product {
    tiling a, b, sums;
    u32 first_a, first_b, metadata, words; // in what a lane brings
    u32 bits, k;                           // k counts the elements that a line of A holds
    widening *widen_a, *widen_b;
    tile_product *multiply;
    accumulation *accumulate;
    pred half_c, half_d;
};

OUTLINE void multiply_dense(const matrix_product *form, f32x8 sums[8], const f32x8 *a,
                            const f32x8 *b, const warp_register metadata[2], u32 down) {
    f32x8 partial[TILE_LINES] = {};
    for (const f32x8 *end = a + form->k; a != end; a++, b++) {
        UNROLLED for (u32 column = 0; column < TILE_LINES; column++) {
            partial[column] += *a * ((const f32 *)b)[column];
        }
    }
    UNROLLED for (u32 column = 0; column < TILE_LINES; column++) {
        sums[column] = partial[column];
    }
}

// A holds two of every four parts of a row, and two bits of metadata say which each is. The parts
// are bytes for types up to that size; else they have 16 bits, and a lane's metadata serves both
// tiles. The selector says which members of a quad have metadata.
OUTLINE void multiply_sparse(const matrix_product *form, f32x8 sums[8], const f32x8 *a,
                             const f32x8 *b, const warp_register metadata[2], u32 down) {
    u32 part_bits = form->bits > 8 ? 16 : 8;
    u32 selector = metadata[1][0][0];
    u32 members = form->k * form->bits / part_bits / 8;
    for (u32 row = 0; row < TILE_LINES; row++) {
        sums[row] = (f32x8){};
    }
    for (u32 k = 0; k < form->k; k++) {
        u32 part = k * form->bits / part_bits;
        u32 member = part_bits == 16 ? part / 8 : part / 16 * 2 + down;
        u32 field = part_bits == 16 ? part % 8 + 8 * down : part % 16;
        u32x8 chosen = metadata[0][(selector * members + member) % QUAD] >> 2 * field & 3;
        u32x8 bit = (part / 2 * 4 + chosen) * part_bits + k * form->bits % part_bits;
        u32x8 position = bit >> __builtin_ctz(form->bits);
        for (u32 row = 0; row < TILE_LINES; row++) {
            sums[row] += a[k][row] * b[position[row]];
        }
    }
    transpose_vectors((u32x8 *)sums);
}

// Adding a large power of two rounds away what an f16 cannot hold.
INLINE void round_to_halves(u32x8 *halves, const f32x8 *floats) {
    const u32 smallest_normal = bits_of_f32(0x1p-14f), overflow = bits_of_f32(0x1p16f);
    u32x8 sign = (u32x8)*floats & FLOAT_SIGN;
    u32x8 magnitude = (u32x8)*floats ^ sign;
    u32x8 bounded = CHOOSE(magnitude > overflow, overflow, magnitude);
    u32x8 binade = CHOOSE(bounded < smallest_normal, smallest_normal, bounded & FLOAT_INFINITY);
    f32x8 large = (f32x8)binade * 0x1p13f;
    u32x8 rounded = (u32x8)(((f32x8)bounded + large - large) * 0x1p-112f) >> 13;
    *halves = CHOOSE(magnitude > FLOAT_INFINITY, HALF_NAN, rounded | sign >> 16);
}

OUTLINE void add_floats(const matrix_product *form, warp_register d[], const warp_register c[],
                        u32 tile, const f32x8 sums[8]) {
    const pred half_c = form->half_c, half_d = form->half_d;
    for (u32 member = 0; member < QUAD; member++) {
        UNROLLED for (u32 i = 0; i < 2; i++) {
            f32x8 total = half_c ? FLOATS_OF_F16(c[tile][member] << (16 - 16 * i))
                                 : (f32x8)c[2 * tile + i][member];
            total += sums[2 * member + i];
            if (half_d) {
                u32x8 halves;
                round_to_halves(&halves, &total);
                d[tile][member] = i == 0 ? halves : d[tile][member] | halves << 16;
            } else {
                d[2 * tile + i][member] = CHOOSE(total == total, (u32x8)total, SUM_NAN);
            }
        }
    }
}

INLINE void add_integers(warp_register d[], const warp_register c[], u32 tile, const f32x8 sums[8],
                         pred saturates) {
    UNROLLED for (u32 column = 0; column < TILE_LINES; column++) {
        u32x8 old = c[2 * tile + column % 2][column / 2];
        u32x8 added = (u32x8) __builtin_convertvector(sums[column], s32x8);
        u32x8 total = old + added;
        s32x8 overflowed = (s32x8)((total ^ old) & (total ^ added)) >> 31;
        d[2 * tile + column % 2][column / 2] =
            saturates ? CHOOSE(overflowed, 0x7fffffff + (old >> 31), total) : total;
    }
}

OUTLINE void add_wrapping(const matrix_product *form, warp_register d[], const warp_register c[],
                          u32 tile, const f32x8 sums[8]) {
    add_integers(d, c, tile, sums, 0);
}

OUTLINE void add_saturating(const matrix_product *form, warp_register d[], const warp_register c[],
                            u32 tile, const f32x8 sums[8]) {
    add_integers(d, c, tile, sums, 1);
}

OUTLINE void add_xor_counts(const matrix_product *form, warp_register d[], const warp_register c[],
                            u32 tile, const f32x8 sums[8]) {
    f32x8 counts[TILE_LINES];
    for (u32 column = 0; column < TILE_LINES; column++) {
        counts[column] = ((f32)form->k - sums[column]) * 0.5f;
    }
    add_integers(d, c, tile, counts, 0);
}
#define add_and_counts add_wrapping

// Gives one row of tiles after another, and returns the length of a line.
INLINE u32 widen_matrix(f32x8 *elements, const warp_register packed[], tiling tiles, u32 bits,
                        widening *widen) {
    u32 tile_length = QUAD * 32 >> __builtin_ctz(bits);
    for (u32 down = 0; down < tiles.height; down++) {
        for (u32 along = 0; along < tiles.width; along++, elements += tile_length) {
            widen(elements, packed[unit_number(tiles, down, along)]);
        }
    }
    return tiles.width * tile_length;
}

// Of A and B together, in the largest shape: m16n8k256.
#define MOST_INPUT_VECTORS (3 * 256)

OUTLINE void multiply_matrices(u32 lanes, u64 values[32]) {
    if (!warp_agrees(lanes, values, 0)) {
        return;
    }
    const matrix_product *form = LANE_AT(0)->instruction;
    _Alignas(64) warp_register given[LENGTH_OF(LANE_AT(0)->words)], results[8];
    for (u32 first = 0; first < form->words; first += 8) {
        exchange_registers(values, given, first, 0);
    }
    _Alignas(64) f32x8 a[MOST_INPUT_VECTORS], sums[TILE_LINES];
    f32x8 *b = a + form->a.height * form->k;
    widen_matrix(a, given + form->first_a, form->a, form->bits, form->widen_a);
    u32 b_length = widen_matrix(b, given + form->first_b, form->b, form->bits, form->widen_b);
    for (u32 down = 0; down < form->sums.height; down++) {
        for (u32 along = 0; along < form->sums.width; along++) {
            form->multiply(form, sums, a + down * form->k, b + along * b_length,
                           given + form->metadata, down);
            form->accumulate(form, results, given, unit_number(form->sums, down, along), sums);
        }
    }
    exchange_registers(values, results, 0, 1);
}

#define BRING_OPERANDS(a, a_count, b, b_count)                                                     \
    matrix_lane own;                                                                               \
    BRING(c, 0, LENGTH_OF(c));                                                                     \
    BRING(a, LENGTH_OF(c), a_count);                                                               \
    BRING(b, LENGTH_OF(c) + a_count, b_count)

// wmma's f16 inputs repeat, to fill 8 registers.
#define PREPARE_PRODUCT(sparsity, m, n, depth, D, A, B, C, accumulator)                            \
    enum {                                                                                         \
        ROWS = m < n ? n : m,                                                                      \
        COLUMNS = m < n ? m : n,                                                                   \
        B_WIDTH = depth * ELEMENT_BITS(B) / 32 / QUAD,                                             \
        A_WIDTH = B_WIDTH / sparsity,                                                              \
        A_HELD = ROWS / TILE_LINES * A_WIDTH,                                                      \
        B_HELD = COLUMNS / TILE_LINES * B_WIDTH                                                    \
    };                                                                                             \
    REQUIRE_REGISTERS(LENGTH_OF(a) >= (m < n ? B_HELD : A_HELD) &&                                 \
                      LENGTH_OF(b) >= (m < n ? A_HELD : B_HELD) &&                                 \
                      WIDTH(c) * WARP_LANES == m * n * ELEMENT_BITS(C) &&                          \
                      WIDTH(d) * WARP_LANES == m * n * ELEMENT_BITS(D));                           \
    static const matrix_product form = {                                                           \
        .a = TILING(ROWS, A_WIDTH, 1),                                                             \
        .b = TILING(COLUMNS, B_WIDTH, 0),                                                          \
        .sums = TILING(ROWS, COLUMNS / TILE_LINES, 1),                                             \
        .first_a = LENGTH_OF(c),                                                                   \
        .first_b = LENGTH_OF(c) + A_HELD,                                                          \
        .metadata = LENGTH_OF(c) + A_HELD + B_HELD,                                                \
        .words = LENGTH_OF(c) + A_HELD + B_HELD + (sparsity == 1 ? 0 : 2),                         \
        .bits = ELEMENT_BITS(A),                                                                   \
        .k = depth / sparsity,                                                                     \
        .widen_a = elements_of_##A,                                                                \
        .widen_b = elements_of_##B,                                                                \
        .multiply = sparsity == 1 ? multiply_dense : multiply_sparse,                              \
        .half_c = ELEMENT_BITS(C) == 16,                                                           \
        .half_d = ELEMENT_BITS(D) == 16,                                                           \
        .accumulate = accumulator};                                                                \
    BRING_OPERANDS((m < n ? b : a), A_HELD, (m < n ? a : b), B_HELD)

#define FINISH_PRODUCT(collective)                                                                 \
    MEET_WHOLE_WARP(collective, form);                                                             \
    TAKE(d, LENGTH_OF(d))

#define DENSE_PRODUCT(...)                                                                         \
    PREPARE_PRODUCT(1, __VA_ARGS__);                                                               \
    FINISH_PRODUCT(multiply_matrices)

#define SPARSE_PRODUCT(metadata_word, selector_number, ...)                                        \
    PREPARE_PRODUCT(2, __VA_ARGS__);                                                               \
    own.words[form.metadata] = metadata_word;                                                      \
    own.words[form.metadata + 1] = selector_number;                                                \
    FINISH_PRODUCT(multiply_matrices)

// m8n8k4 of f64 is a chain of fused operations, so it equals a GPU's to the last bit.
INLINE void fuse_doubles(u64 values[32], cb_rounding mode) {
    const cb_block *block = LANE_AT(0)->block;
    f64 b[QUAD][TILE_LINES];
    UNROLLED for (u32 number = 0; number < WARP_LANES; number++) {
        b[number % QUAD][number / QUAD] = LANE_AT(number)->doubles[3];
    }
    for (u32 quad = 0; quad < WARP_LANES; quad += QUAD) {
        f64 a[QUAD];
        UNROLLED for (u32 k = 0; k < QUAD; k++) {
            a[k] = LANE_AT(quad + k)->doubles[2];
        }
        UNROLLED for (u32 column = 0; column < TILE_LINES; column++) {
            f64 *held = &LANE_AT(quad + column / 2)->doubles[column % 2];
            f64 sum = *held;
            UNROLLED for (u32 k = 0; k < QUAD; k++) {
                sum = mode == NEAREST ? __builtin_fma(a[k], b[k][column], sum)
                                      : fma_f64(mode, a[k], b[k][column], sum);
            }
            *held = sum;
        }
    }
}

OUTLINE void multiply_doubles(u32 lanes, u64 values[32]) {
    if (warp_agrees(lanes, values, 0)) {
        fuse_doubles(values, NEAREST);
    }
}

OUTLINE void multiply_doubles_directed(u32 lanes, u64 values[32]) {
    if (warp_agrees(lanes, values, 0)) {
        fuse_doubles(values, *(const cb_rounding *)LANE_AT(0)->instruction);
    }
}

#define DOUBLE_PRODUCT(mode)                                                                       \
    static const cb_rounding form = mode;                                                          \
    BRING_OPERANDS(a, 1, b, 1);                                                                    \
    if (mode != NEAREST)                                                                           \
        own.block = block;                                                                         \
    FINISH_PRODUCT(mode == NEAREST ? multiply_doubles : multiply_doubles_directed)

// m8n8k4 of f16 has a layout of its own: each quad of the lower half of the warp makes a separate
// product with the quad 16 lanes on. Its lanes hold whole lines, or else one k of four lines.
typedef struct {
    pred a_by_lines, b_by_lines, half_c, half_d;
} quad_product;

INLINE matrix_lane *lane_of_pair(u64 values[32], u32 quad, u32 line, u32 member) {
    return LANE_AT(line / QUAD * 16 + quad * QUAD + member);
}

INLINE f32 quad_input(u64 values[32], u32 quad, u32 first_word, pred by_lines, u32 line, u32 k) {
    const matrix_lane *lane = lane_of_pair(values, quad, line, by_lines ? line % QUAD : k);
    return widen_f16(((const u16 *)&lane->words[first_word])[by_lines ? k : line % QUAD]);
}

INLINE void *quad_sum(u64 values[32], u32 quad, pred half, u32 row, u32 column) {
    if (half) {
        return (u16 *)lane_of_pair(values, quad, row, row % QUAD)->words + column;
    }
    return lane_of_pair(values, quad, row, (row & 1) + (column & 2))->words + (column & 5) +
           (row & 2);
}

OUTLINE void multiply_in_quads(u32 lanes, u64 values[32]) {
    if (!warp_agrees(lanes, values, 0)) {
        return;
    }
    const quad_product form = *(const quad_product *)LANE_AT(0)->instruction;
    const u32 first_a = form.half_c ? 4 : 8;
    for (u32 quad = 0; quad < 4; quad++) {
        f32x8 b[QUAD], sums[TILE_LINES];
        for (u32 i = 0; i < QUAD * TILE_LINES; i++) {
            b[i % QUAD][i / QUAD] =
                quad_input(values, quad, first_a + 2, form.b_by_lines, i / QUAD, i % QUAD);
        }
        for (u32 row = 0; row < TILE_LINES; row++) {
            // On a GPU, this alone of all the products can give a negative zero.
            sums[row] = form.half_d ? -(f32x8){} : (f32x8){};
            for (u32 k = 0; k < QUAD; k++) {
                sums[row] += quad_input(values, quad, first_a, form.a_by_lines, row, k) * b[k];
            }
            for (u32 column = 0; column < TILE_LINES; column++) {
                const void *c = quad_sum(values, quad, form.half_c, row, column);
                sums[row][column] += form.half_c ? widen_f16(*(const u16 *)c) : *(const f32 *)c;
            }
        }
        for (u32 row = 0; row < TILE_LINES; row++) {
            u32x8 results = CHOOSE(sums[row] == sums[row], (u32x8)sums[row], SUM_NAN);
            if (form.half_d) {
                round_to_halves(&results, &sums[row]);
            }
            for (u32 column = 0; column < TILE_LINES; column++) {
                void *d = quad_sum(values, quad, form.half_d, row, column);
                form.half_d ? (*(u16 *)d = results[column]) : (*(u32 *)d = results[column]);
            }
        }
    }
}

#define QUAD_PRODUCT(a_layout, b_layout, D, C)                                                     \
    REQUIRE_REGISTERS(WIDTH(c) == 8 * ELEMENT_BITS(C) && WIDTH(d) == 8 * ELEMENT_BITS(D));         \
    static const quad_product form = {LAYOUT_##a_layout == LAYOUT_row,                             \
                                      LAYOUT_##b_layout == LAYOUT_col, ELEMENT_BITS(C) == 16,      \
                                      ELEMENT_BITS(D) == 16};                                      \
    BRING_OPERANDS(a, 2, b, 2);                                                                    \
    FINISH_PRODUCT(multiply_in_quads)
