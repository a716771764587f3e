// Runs single instructions on edge values and seeded random ones, a case in each thread.
// Vectors.java appends the kernels. Given a file name, the program also writes all operands and
// results there; comparing a GPU's file with the emulator's shows the cases behind a digest that
// differs.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>

using u64 = unsigned long long;
enum Format { INT, HALF, BFLOAT, SINGLE, DOUBLE, MASK, FORMATS };
constexpr int OPERANDS = 8, SIZES = 18, EDGES = 2 * SIZES, CASES = 2560, BLOCK = 64;
constexpr int SAMPLE_STEP = 17;

struct Case {
    u64 operands[FORMATS][OPERANDS];
};

struct alignas(16) Cell {
    u64 low, high;
};

constexpr Cell PATTERN = {0x8123f56789abcdef, 0xfedcba9876543210};
__constant__ Cell constants = PATTERN;

#define PROBES(name, ...)                                                                          \
    extern "C" __global__ void name(Cell, const Case *cases, u64 *results, int words,              \
                                    Cell *cells) {                                                 \
        __shared__ Cell shared[BLOCK];                                                             \
        Cell local;                                                                                \
        int index = blockIdx.x * BLOCK + threadIdx.x;                                              \
        const void *in = cases + index, *uniform = cases + CASES - 1 - blockIdx.x;                 \
        void *out = results + index * words, *global = cells + index;                              \
        void *own = shared + threadIdx.x, *generic = index % 3 ? global : own;                     \
        __VA_ARGS__                                                                                \
    }
#define PROBE(ptx)                                                                                 \
    asm volatile(ptx ::"l"(in), "l"(out), "l"(uniform), "l"(generic), "l"(global), "l"(own),       \
                 "l"(&local)                                                                       \
                 : "memory");

// Each word of results is exact (=), exact but for which NaN it is (f, d), or approximate (~).
struct Probe {
    const char *text, *words;
};

const int WIDTH[] = {64, 16, 16, 32, 64}, FRACTION[] = {0, 10, 7, 23, 52};

static u64 randomBits() {
    static u64 state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    u64 mixed = (state ^ state >> 32) * 0x9e3779b97f4a7c15;
    return mixed ^ mixed >> 32;
}

static u64 infinityOf(int format) {
    return ((1ull << (WIDTH[format] - 1)) - 1) >> FRACTION[format] << FRACTION[format];
}

static u64 edge(int format, int index) {
    const u64 integers[] = {0,  1,  2,   7,   15,     16,     31,        32,         33,
                            63, 64, 128, 255, 0x7fff, 0xffff, 0x1000001, 0x7fffffff, ~0ull >> 1};
    if (format == INT) {
        return index < SIZES ? integers[index] : ~integers[index - SIZES];
    }
    u64 unit = 1ull << FRACTION[format], infinity = infinityOf(format);
    u64 one = infinity / unit / 2 * unit, large = format == HALF ? 7 : 31;
    // These two make results just below the smallest normal number; as doubles, that of a float.
    u64 low = format == DOUBLE ? 0x380fffffe0000000 : unit + 1;
    u64 high = format == DOUBLE ? 0x380fffffff000000 : one - 2;
    const u64 magnitudes[] = {0,
                              1,
                              unit - 1,
                              unit,
                              low,
                              high,
                              one - unit,
                              one - 1,
                              one,
                              one + 1,
                              one + unit / 2,
                              one + unit + unit / 4,
                              one + large * unit,
                              one + (large + 1) * unit,
                              one + (2 * large + 1) * unit,
                              infinity - 1,
                              infinity,
                              index < SIZES ? infinity + unit / 2 + unit / 8 + 2 : infinity + 5};
    return magnitudes[index % SIZES] | u64(index / SIZES) << (WIDTH[format] - 1);
}

// Numbers of similar size make sums round, and those with few digits make ties.
static u64 sample(int format) {
    u64 bits = randomBits();
    int kind = randomBits() % 8;
    if (kind < 2) {
        return kind == 0 ? bits >> (64 - WIDTH[format]) : edge(format, bits % EDGES);
    }
    if (format == INT) {
        return kind < 4 ? bits : u64((long long)bits >> randomBits() % 64);
    }
    int fraction = FRACTION[format], bias = infinityOf(format) >> fraction >> 1;
    int spread = kind < 5 ? 2 : format == HALF ? 15 : kind < 7 ? 26 : format == DOUBLE ? 150 : 127;
    u64 exponent = (bias - spread + randomBits() % (2 * spread + 1));
    int zeros = randomBits() % 2 ? 0 : randomBits() % fraction;
    u64 digits = (bits & ((1ull << fraction) - 1)) >> zeros << zeros;
    return bits >> 63 << (WIDTH[format] - 1) | exponent << fraction | digits;
}

// The first cases pair every edge value with every other.
static u64 operand(int format, int position, int index) {
    if (format == MASK) {
        const u64 groups[] = {0xffffffff, 0x55555555u << index % 2, 0xffu << index % 32 / 8 * 8};
        return groups[index / 32 % 3];
    }
    bool paired = index < EDGES * EDGES;
    int which = position == 0 ? index / EDGES : position == 1 ? index : randomBits() % EDGES;
    u64 bits = paired ? edge(format, which % EDGES) : sample(format);
    return WIDTH[format] == 16 ? bits | sample(format) << 16 : bits;
}

static u64 withoutPayload(char kind, u64 bits) {
    int format = kind == 'f' ? SINGLE : DOUBLE;
    u64 magnitude = bits & ((1ull << (WIDTH[format] - 1)) - 1);
    return kind != '=' && magnitude > infinityOf(format) ? ~0ull : bits;
}

static Case *cases;
static Cell *cells;
static FILE *raw;

static void print(const Probe &probe, const u64 *own, int stride) {
    printf("%s =", probe.text);
    if (probe.words[0] == '~') {
        for (int i = 0; i < CASES; i += SAMPLE_STEP) {
            printf(" %llx>%llx", own[i * stride + 1], own[i * stride]);
        }
    } else {
        u64 digest = 0;
        for (int word = 0; probe.words[word] != 0; word++) {
            for (int i = 0; i < CASES; i++) {
                digest ^= digest >> 31 ^ withoutPayload(probe.words[word], own[i * stride + word]);
                digest *= 0x9e3779b97f4a7c15;
            }
        }
        printf(" %012llx", digest >> 16);
    }
    printf("\n");
}

static void run(void kernel(Cell, const Case *, u64 *, int, Cell *),
                std::initializer_list<Probe> probes) {
    int words = 0;
    for (const Probe &probe : probes) {
        words += strlen(probe.words);
    }
    u64 *results;
    cudaMallocManaged(&results, (CASES * words + 1) * sizeof(u64));
    memset(results, 0, CASES * words * sizeof(u64));
    kernel<<<CASES / BLOCK, BLOCK>>>(PATTERN, cases, results, words, cells);
    if (cudaError_t error = cudaDeviceSynchronize()) {
        fprintf(stderr, "%s in the kernel from %s on\n", cudaGetErrorName(error),
                probes.begin()->text);
        exit(1);
    }
    const u64 *own = results;
    for (const Probe &probe : probes) {
        print(probe, own, words);
        own += strlen(probe.words);
    }
    for (int i = 0; raw != nullptr && i < words * CASES; i++) {
        fwrite(results + i % CASES * words + i / CASES, sizeof(u64), 1, raw);
    }
    cudaFree(results);
}

void runAll();

int main(int argc, char **argv) {
    if (cudaMallocManaged(&cases, CASES * sizeof(Case)) ||
        cudaMalloc(&cells, CASES * sizeof(Cell))) {
        fprintf(stderr, "%s\n", cudaGetErrorString(cudaGetLastError()));
        return 1;
    }
    for (int i = 0; i < CASES; i++) {
        for (int format = 0; format < FORMATS; format++) {
            for (int position = 0; position < OPERANDS; position++) {
                cases[i].operands[format][position] = operand(format, position, i);
            }
        }
    }
    raw = argc > 1 ? fopen(argv[1], "wb") : nullptr;
    if (raw != nullptr) {
        fwrite(cases, sizeof(Case), CASES, raw);
    }
    runAll();
    return cudaGetLastError();
}
