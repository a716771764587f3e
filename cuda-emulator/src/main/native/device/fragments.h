// How a matrix is spread over the lanes of a warp, and the instructions that move one.
//
// A matrix is a stack of lines: the rows of A and of the sums, and the columns of B. It is cut into
// tiles of 8 lines. Each line of a tile belongs to a quad of 4 neighbouring lanes, and each of them
// holds one unit of it: a register of A or B, or two elements of the sums. The shape m8n32 is m32n8
// transposed, with A and B in each other's place.

#define WARP_LANES 32
#define TILE_LINES 8
#define QUAD 4
#define LENGTH_OF(array) (sizeof(array) / sizeof *(array))
#define UNROLLED _Pragma("GCC unroll 8")

#define ELEMENT_BITS(T) ELEMENT_BITS_##T
enum {
    ELEMENT_BITS_b1 = 1,
    ELEMENT_BITS_s4 = 4,
    ELEMENT_BITS_u4 = 4,
    ELEMENT_BITS_s8 = 8,
    ELEMENT_BITS_u8 = 8,
    ELEMENT_BITS_e4m3 = 8,
    ELEMENT_BITS_e5m2 = 8,
    ELEMENT_BITS_f16 = 16,
    ELEMENT_BITS_bf16 = 16,
    ELEMENT_BITS_tf32 = 32,
    ELEMENT_BITS_f32 = 32,
    ELEMENT_BITS_s32 = 32,
    ELEMENT_BITS_f64 = 64
};

// In tiles. A lane's units go along the lines, but in A and the sums two tiles deep.
typedef struct {
    u32 height, width;
    pred paired;
} tiling;

#define TILING(lines, width, like_a)                                                               \
    { (lines) / TILE_LINES, width, (like_a) && (lines) > TILE_LINES }

INLINE u32 unit_number(tiling tiles, u32 down, u32 along) {
    return tiles.paired ? (down / 2 * tiles.width + along) * 2 + down % 2
                        : down * tiles.width + along;
}

// What a lane brings to a meeting, on its own stack. Results take the place of the first operands.
typedef struct {
    const void *instruction; // its constant description
    const cb_block *block;
    u64 address, stride;
    union {
        u32 words[24];
        f64 doubles[12];
    };
} matrix_lane;

#define LANE_AT(number) ((matrix_lane *)values[number])
#define REGISTERS_LIKE(array) ((__typeof__(*(array)) *)own.words)
#define BRING(array, first, count)                                                                 \
    UNROLLED for (u32 i = 0; i < (count); i++) REGISTERS_LIKE(array)[(first) + i] = array[i]
#define TAKE(array, count)                                                                         \
    UNROLLED for (u32 i = 0; i < LENGTH_OF(array); i++) array[i] =                                 \
        REGISTERS_LIKE(array)[i % (count)]
#define REQUIRE_REGISTERS(condition) _Static_assert(condition, "a fragment has the wrong size")

#define MEET_WHOLE_WARP(collective, description)                                                   \
    own.instruction = &description;                                                                \
    if (MEET(~0u, collective, (u64)&own) == 0)                                                     \
    FAULT(CB_PARTIAL_WARP, 0)

// If not, each lane's result is zero.
INLINE pred warp_agrees(u32 lanes, u64 values[32], pred on_address) {
    u64 differences = ~lanes;
    if (differences == 0) {
        const matrix_lane *first = LANE_AT(0);
        UNROLLED for (u32 number = 0; number < WARP_LANES; number++) {
            const matrix_lane *lane = LANE_AT(number);
            differences |= (u64)lane->instruction ^ (u64)first->instruction;
            if (on_address) {
                differences |= (lane->address ^ first->address) | (lane->stride ^ first->stride);
            }
        }
    }
    if (differences != 0) {
        broadcast(lanes, values, 0);
    }
    return differences == 0;
}

// wmma.load and wmma.store. A unit is moved in pieces, which are its elements if the lines run
// across the matrix's layout in memory.
typedef struct {
    tiling tiles;
    u32 piece_bytes, pieces_per_unit;
    pred across, in_shared;
} fragment_transfer;

INLINE void move_pieces(u64 values[32], u32 bytes, pred stores) {
    const matrix_lane first = *LANE_AT(0);
    const fragment_transfer form = *(const fragment_transfer *)first.instruction;
    u8 *origin = form.in_shared ? first.block->shared : HOST(0);
    u64 wrap = form.in_shared ? CB_SHARED_SPAN - 1 : ~0ull;
    u64 line_step = form.across ? bytes : first.stride;
    u64 piece_step = form.across ? first.stride : bytes;
    u64 unit_step = form.pieces_per_unit * piece_step;
    for (u32 down = 0; down < form.tiles.height; down++) {
        for (u32 along = 0; along < form.tiles.width; along++) {
            u64 corner = first.address + down * TILE_LINES * line_step + along * QUAD * unit_step;
            u32 first_piece = unit_number(form.tiles, down, along) * form.pieces_per_unit;
            for (u32 piece = 0; piece < form.pieces_per_unit; piece++) {
                u64 line = corner + piece * piece_step;
                for (u64 quad = 0; quad < WARP_LANES; quad += QUAD, line += line_step) {
                    UNROLLED for (u32 member = 0; member < QUAD; member++) {
                        u8 *memory = REACH(first.block,
                                           origin + ((line + member * unit_step) & wrap), bytes);
                        u8 *held =
                            (u8 *)LANE_AT(quad + member)->words + (first_piece + piece) * bytes;
                        __builtin_memcpy(stores ? memory : held, stores ? held : memory, bytes);
                    }
                }
            }
        }
    }
}

#define DEFINE_TRANSFERS(bytes)                                                                    \
    OUTLINE void load_pieces_##bytes(u32 lanes, u64 values[32]) {                                  \
        if (warp_agrees(lanes, values, 1)) {                                                       \
            move_pieces(values, bytes, 0);                                                         \
        }                                                                                          \
    }                                                                                              \
    OUTLINE void store_pieces_##bytes(u32 lanes, u64 values[32]) {                                 \
        if (warp_agrees(lanes, values, 1)) {                                                       \
            move_pieces(values, bytes, 1);                                                         \
        }                                                                                          \
    }
DEFINE_TRANSFERS(1)
DEFINE_TRANSFERS(2)
DEFINE_TRANSFERS(4)
DEFINE_TRANSFERS(8)

enum { MATRIX_a, MATRIX_b, MATRIX_c };
enum { LAYOUT_row, LAYOUT_col };

// The alignment is that of the accesses that a GPU makes, which is less than the manual asks for.
// It reads narrow inputs from shared memory as ldmatrix does, and transposes halves in pairs.
#define DESCRIBE_TRANSFER(matrix, layout, m, n, k, space, T, registers)                            \
    enum {                                                                                         \
        BITS = ELEMENT_BITS(T),                                                                    \
        IS_B = MATRIX_##matrix == MATRIX_b,                                                        \
        IS_SUM = MATRIX_##matrix == MATRIX_c,                                                      \
        BY_COLUMNS = IS_SUM ? m < n : IS_B,                                                        \
        LINES = BY_COLUMNS ? n : m,                                                                \
        LENGTH = !IS_SUM      ? k                                                                  \
                 : BY_COLUMNS ? m                                                                  \
                              : n,                                                                 \
        ACROSS = BY_COLUMNS != (LAYOUT_##layout == LAYOUT_col),                                    \
        DENSE_STRIDE = ACROSS ? LINES : LENGTH,                                                    \
        UNIT = IS_SUM ? 2 * BITS / 8 : sizeof *registers,                                          \
        PIECE = ACROSS || BITS == 64 ? BITS / 8 : UNIT,                                            \
        HELD = LINES * LENGTH * BITS / WARP_LANES / WIDTH(*registers),                             \
        AS_ROWS = PRIVATE_##space && !IS_SUM && (BITS == 16 || (BITS < 16 && !ACROSS)),            \
        ALIGNMENT = AS_ROWS                ? 16                                                    \
                    : ACROSS && BITS != 16 ? PIECE                                                 \
                                           : UNIT,                                                 \
        TILES_ALONG = LENGTH * BITS / 8 / UNIT / QUAD                                              \
    };                                                                                             \
    REQUIRE_REGISTERS(TILES_ALONG > 0 && HELD <= 8 &&                                              \
                      (LENGTH_OF(registers) == HELD || (!IS_SUM && LENGTH_OF(registers) == 8)));   \
    static const fragment_transfer form = {TILING(LINES, TILES_ALONG, IS_SUM || IS_B == (m < n)),  \
                                           PIECE, UNIT / PIECE, ACROSS, PRIVATE_##space};          \
    matrix_lane own

#define TRANSFER(direction, start, elements)                                                       \
    own.block = block;                                                                             \
    own.address = start;                                                                           \
    own.stride = (u64)(elements)*BITS / 8;                                                         \
    REQUIRE_ALIGNED(own.address | own.stride, 0, ALIGNMENT);                                       \
    MEET_WHOLE_WARP(PIECE == 1   ? direction##_pieces_1                                            \
                    : PIECE == 2 ? direction##_pieces_2                                            \
                    : PIECE == 4 ? direction##_pieces_4                                            \
                                 : direction##_pieces_8,                                           \
                    form)

// An input of f16 repeats, to fill 8 registers.
#define LOAD_FRAGMENT(d, start, stride, ...)                                                       \
    DESCRIBE_TRANSFER(__VA_ARGS__, d);                                                             \
    TRANSFER(load, start, stride);                                                                 \
    TAKE(d, HELD)

#define STORE_FRAGMENT(a, start, stride, ...)                                                      \
    DESCRIBE_TRANSFER(c, __VA_ARGS__, a);                                                          \
    BRING(a, 0, HELD);                                                                             \
    TRANSFER(store, start, stride)

// ldmatrix and movmatrix, whose tiles are 8 rows of 8 halves.
typedef struct {
    u32 tiles;
    pred transposes;
} row_transfer;

#define ROW_BYTES 16

INLINE void deal_rows(u64 values[32], u32 word, const u16 *const rows[8], pred transposes) {
    for (u32 line = 0; line < TILE_LINES; line++) {
        UNROLLED for (u32 member = 0; member < QUAD; member++) {
            LANE_AT(line * QUAD + member)->words[word] =
                transposes ? rows[2 * member][line] | (u32)rows[2 * member + 1][line] << 16
                           : ((const u32 *)rows[line])[member];
        }
    }
}

OUTLINE void load_rows(u32 lanes, u64 values[32]) {
    if (!warp_agrees(lanes, values, 0)) {
        return;
    }
    const row_transfer form = *(const row_transfer *)LANE_AT(0)->instruction;
    for (u32 tile = 0; tile < form.tiles; tile++) {
        const u16 *rows[TILE_LINES];
        UNROLLED for (u32 row = 0; row < TILE_LINES; row++) {
            rows[row] = (const u16 *)LANE_AT(tile * TILE_LINES + row)->address;
        }
        form.transposes ? deal_rows(values, tile, rows, 1) : deal_rows(values, tile, rows, 0);
    }
}

// Each lane tries its own row, so that a fault names the thread that gave the address.
#define LOAD_ROWS(d, space, start, transposes)                                                     \
    static const row_transfer form = {LENGTH_OF(d), transposes};                                   \
    matrix_lane own;                                                                               \
    if (LANE < LENGTH_OF(d) * TILE_LINES) {                                                        \
        if (!PRIVATE_##space && !is_shared(block, start))                                          \
            FAULT(CB_ROW_NOT_SHARED, start);                                                       \
        own.address = (u64)AT(space, start, ROW_BYTES);                                            \
        (void)*(volatile u8 *)own.address;                                                         \
    }                                                                                              \
    MEET_WHOLE_WARP(load_rows, form);                                                              \
    TAKE(d, LENGTH_OF(d))

OUTLINE void transpose_rows(u32 lanes, u64 values[32]) {
    if (!warp_agrees(lanes, values, 0)) {
        return;
    }
    u32 tile[WARP_LANES];
    const u16 *rows[TILE_LINES];
    for (u32 number = 0; number < WARP_LANES; number++) {
        tile[number] = LANE_AT(number)->words[0];
        rows[number / QUAD] = (const u16 *)&tile[number / QUAD * QUAD];
    }
    deal_rows(values, 0, rows, 1);
}

#define TRANSPOSE_ROWS(d, a)                                                                       \
    static const row_transfer form = {1, 1};                                                       \
    matrix_lane own;                                                                               \
    own.words[0] = a;                                                                              \
    MEET_WHOLE_WARP(transpose_rows, form);                                                         \
    d = own.words[0]
