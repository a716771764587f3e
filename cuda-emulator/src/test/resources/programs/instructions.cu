// Single PTX instructions on edge values and seeded random ones, with a hash of each one's results.
// With a file name as its argument it also writes the inputs and results there, to find a
// difference.
#include <cmath>
#include <cstdio>
#include <cstring>
#include <vector>

using u64 = unsigned long long;
enum Format { INT, HALF, BFLOAT, SINGLE, DOUBLE, FORMATS };
constexpr int EDGES = 32, CASES = 2 * EDGES * EDGES;

// clang-format off
#define MODES(X, in, out, head, tail) \
    X(in, out, head ".rn" tail) X(in, out, head ".rz" tail) X(in, out, head ".rm" tail) X(in, out, head ".rp" tail)
#define WHOLE(X, in, out, tail) \
    X(in, out, "cvt.rni" tail) X(in, out, "cvt.rzi" tail) X(in, out, "cvt.rmi" tail) X(in, out, "cvt.rpi" tail)
#define SIGNS(X, head, bits, operands) X(INT, INT, head ".u" bits " " operands) X(INT, INT, head ".s" bits " " operands)
#define BINARY(X, head) SIGNS(X, head, "16", "d16,a16,b16") SIGNS(X, head, "32", "d32,a32,b32") SIGNS(X, head, "64", "d64,a64,b64")
#define TERNARY(X, head) \
    SIGNS(X, head, "16", "d16,a16,b16,c16") SIGNS(X, head, "32", "d32,a32,b32,c32") SIGNS(X, head, "64", "d64,a64,b64,c64")
#define FLOATS(X, head) X(SINGLE, SINGLE, head ".f32 d32,a32,b32") X(SINGLE, SINGLE, head ".ftz.f32 d32,a32,b32") \
    X(DOUBLE, DOUBLE, head ".f64 d64,a64,b64")
#define TEST(X, in, text) X(in, INT, text "; selp.u32 d32,1,0,p")
#define COMPARE(X, how) TEST(X, SINGLE, "setp." how ".f32 p,a32,b32") TEST(X, DOUBLE, "setp." how ".f64 p,a64,b64") \
    TEST(X, HALF, "setp." how ".f16 p,a16,b16")
#define CLASSIFY(X, how) TEST(X, SINGLE, "testp." how ".f32 p,a32") TEST(X, DOUBLE, "testp." how ".f64 p,a64")
#define PERMUTE(X, mode) X(INT, INT, "prmt.b32" mode " d32,a32,b32,c32")

#define INSTRUCTIONS(X) \
    BINARY(X, "add") BINARY(X, "sub") BINARY(X, "mul.lo") BINARY(X, "mul.hi") BINARY(X, "min") BINARY(X, "max") \
    BINARY(X, "div") BINARY(X, "rem") TERNARY(X, "mad.lo") TERNARY(X, "mad.hi") TERNARY(X, "sad") \
    X(INT, INT, "add.sat.s32 d32,a32,b32") X(INT, INT, "sub.sat.s32 d32,a32,b32") \
    X(INT, INT, "mad.hi.sat.s32 d32,a32,b32,c32") X(INT, INT, "mad24.hi.sat.s32 d32,a32,b32,c32") \
    SIGNS(X, "mul.wide", "16", "d32,a16,b16") SIGNS(X, "mul.wide", "32", "d64,a32,b32") \
    SIGNS(X, "mad.wide", "16", "d32,a16,b16,c32") SIGNS(X, "mad.wide", "32", "d64,a32,b32,c64") \
    SIGNS(X, "mul24.lo", "32", "d32,a32,b32") SIGNS(X, "mul24.hi", "32", "d32,a32,b32") \
    SIGNS(X, "mad24.lo", "32", "d32,a32,b32,c32") SIGNS(X, "mad24.hi", "32", "d32,a32,b32,c32") \
    SIGNS(X, "dp4a.u32", "32", "d32,a32,b32,c32") SIGNS(X, "dp4a.s32", "32", "d32,a32,b32,c32") \
    SIGNS(X, "dp2a.lo.s32", "32", "d32,a32,b32,c32") SIGNS(X, "dp2a.hi.u32", "32", "d32,a32,b32,c32") \
    X(INT, INT, "abs.s16 d16,a16") X(INT, INT, "abs.s32 d32,a32") X(INT, INT, "abs.s64 d64,a64") X(INT, INT, "neg.s32 d32,a32") \
    X(INT, INT, "add.cc.u32 d32,a32,b32; addc.cc.u32 d32,c32,b32; addc.u32 d32,d32,0") \
    X(INT, INT, "sub.cc.u64 d64,a64,b64; subc.cc.u64 d64,c64,b64; subc.u64 d64,d64,0") \
    X(INT, INT, "add.cc.u32 d32,a32,b32; subc.u32 d32,c32,0") X(INT, INT, "sub.cc.u32 d32,a32,b32; addc.u32 d32,c32,0") \
    X(INT, INT, "mad.lo.cc.u32 d32,a32,b32,c32; madc.hi.cc.u32 d32,a32,b32,c32; madc.lo.u32 d32,a32,b32,d32") \
    X(INT, INT, "mad.hi.cc.s64 d64,a64,b64,c64; madc.hi.s64 d64,a64,b64,d64") \
    X(INT, INT, "shl.b16 d16,a16,b32") X(INT, INT, "shl.b32 d32,a32,b32") X(INT, INT, "shl.b64 d64,a64,b32") \
    SIGNS(X, "shr", "16", "d16,a16,b32") SIGNS(X, "shr", "32", "d32,a32,b32") SIGNS(X, "shr", "64", "d64,a64,b32") \
    X(INT, INT, "shf.l.clamp.b32 d32,a32,c32,b32") X(INT, INT, "shf.l.wrap.b32 d32,a32,c32,b32") \
    X(INT, INT, "shf.r.clamp.b32 d32,a32,c32,b32") X(INT, INT, "shf.r.wrap.b32 d32,a32,c32,b32") \
    X(INT, INT, "popc.b64 d32,a64") X(INT, INT, "clz.b32 d32,a32") X(INT, INT, "clz.b64 d32,a64") \
    X(INT, INT, "brev.b32 d32,a32") X(INT, INT, "brev.b64 d64,a64") X(INT, INT, "cnot.b32 d32,a32") X(INT, INT, "not.b16 d16,a16") \
    SIGNS(X, "bfind", "32", "d32,a32") SIGNS(X, "bfind", "64", "d32,a64") SIGNS(X, "bfind.shiftamt", "32", "d32,a32") \
    SIGNS(X, "bfe", "32", "d32,a32,b32,c32") \
    SIGNS(X, "and.b32 b32,b32,255; and.b32 c32,c32,255; bfe", "64", "d64,a64,b32,c32") \
    X(INT, INT, "bfi.b32 d32,a32,0x12345678,b32,c32") \
    X(INT, INT, "and.b32 b32,b32,255; and.b32 c32,c32,255; bfi.b64 d64,a64,0x123456789abcdef,b32,c32") \
    X(INT, INT, "bmsk.clamp.b32 d32,a32,b32") X(INT, INT, "bmsk.wrap.b32 d32,a32,b32") \
    SIGNS(X, "szext.clamp", "32", "d32,a32,b32") SIGNS(X, "szext.wrap", "32", "d32,a32,b32") \
    X(INT, INT, "and.b32 b32,b32,31; rem.s32 c32,c32,9; fns.b32 d32,a32,b32,c32") \
    X(INT, INT, "lop3.b32 d32,a32,b32,c32,(0xf0 & 0xcc) ^ 0xaa") \
    PERMUTE(X, "") PERMUTE(X, ".f4e") PERMUTE(X, ".b4e") PERMUTE(X, ".rc8") PERMUTE(X, ".ecl") PERMUTE(X, ".ecr") PERMUTE(X, ".rc16") \
    TEST(X, INT, "setp.lt.s16 p,a16,b16") TEST(X, INT, "setp.hs.u64 p,a64,b64") \
    TEST(X, INT, "setp.gt.s32 q,c32,5; setp.le.xor.u32 q|p,a32,b32,!q") \
    X(SINGLE, INT, "set.gtu.ftz.u32.f32 d32,a32,b32") \
    X(INT, INT, "slct.b32.s32 d32,a32,b32,c32") X(SINGLE, INT, "slct.ftz.b32.f32 d32,1,2,a32") \
    X(INT, INT, "mov.b64 {d16,_,b16,_},a64; mov.b32 d32,{b16,c16}") \
    X(INT, INT, "cvt.s32.s8 d32,a32") X(INT, INT, "cvt.s8.u32 d32,a32") X(INT, INT, "cvt.u64.s16 d64,a16") X(INT, INT, "cvt.u16.u64 d32,a64") \
    SIGNS(X, "cvt.sat.u8", "32", "d32,a32") SIGNS(X, "cvt.sat.s16", "32", "d16,a32") SIGNS(X, "cvt.sat.s32", "64", "d32,a64") \
    X(INT, INT, "cvt.sat.u64.s64 d64,a64") X(INT, INT, "cvt.sat.s64.u64 d64,a64") \
    MODES(X, SINGLE, SINGLE, "add", ".f32 d32,a32,b32") MODES(X, DOUBLE, DOUBLE, "add", ".f64 d64,a64,b64") \
    MODES(X, SINGLE, SINGLE, "sub", ".f32 d32,a32,b32") MODES(X, DOUBLE, DOUBLE, "sub", ".f64 d64,a64,b64") \
    MODES(X, SINGLE, SINGLE, "mul", ".f32 d32,a32,b32") MODES(X, DOUBLE, DOUBLE, "mul", ".f64 d64,a64,b64") \
    MODES(X, SINGLE, SINGLE, "div", ".f32 d32,a32,b32") MODES(X, DOUBLE, DOUBLE, "div", ".f64 d64,a64,b64") \
    MODES(X, SINGLE, SINGLE, "fma", ".f32 d32,a32,b32,c32") MODES(X, DOUBLE, DOUBLE, "fma", ".f64 d64,a64,b64,c64") \
    MODES(X, SINGLE, SINGLE, "sqrt", ".f32 d32,a32") MODES(X, DOUBLE, DOUBLE, "sqrt", ".f64 d64,a64") \
    MODES(X, SINGLE, SINGLE, "rcp", ".f32 d32,a32") MODES(X, DOUBLE, DOUBLE, "rcp", ".f64 d64,a64") \
    MODES(X, SINGLE, SINGLE, "add", ".ftz.sat.f32 d32,a32,b32") X(SINGLE, SINGLE, "mul.rz.ftz.f32 d32,a32,b32") \
    X(SINGLE, SINGLE, "fma.rn.sat.f32 d32,a32,b32,c32") X(SINGLE, SINGLE, "sqrt.rn.ftz.f32 d32,a32") \
    FLOATS(X, "min") FLOATS(X, "max") X(SINGLE, SINGLE, "min.NaN.f32 d32,a32,b32") \
    X(SINGLE, SINGLE, "abs.ftz.f32 d32,a32") X(SINGLE, SINGLE, "neg.f32 d32,a32") X(DOUBLE, DOUBLE, "neg.f64 d64,a64") \
    X(SINGLE, SINGLE, "copysign.f32 d32,a32,b32") X(DOUBLE, DOUBLE, "copysign.f64 d64,a64,b64") \
    COMPARE(X, "eq") COMPARE(X, "ne") COMPARE(X, "lt") COMPARE(X, "ge") COMPARE(X, "equ") COMPARE(X, "neu") COMPARE(X, "ltu") \
    COMPARE(X, "leu") COMPARE(X, "gtu") COMPARE(X, "geu") COMPARE(X, "num") COMPARE(X, "nan") \
    CLASSIFY(X, "finite") CLASSIFY(X, "infinite") CLASSIFY(X, "number") CLASSIFY(X, "notanumber") \
    CLASSIFY(X, "normal") CLASSIFY(X, "subnormal") \
    MODES(X, INT, SINGLE, "cvt", ".f32.s32 d32,a32") MODES(X, INT, SINGLE, "cvt", ".f32.u64 d32,a64") \
    MODES(X, INT, DOUBLE, "cvt", ".f64.s64 d64,a64") MODES(X, DOUBLE, SINGLE, "cvt", ".f32.f64 d32,a64") \
    WHOLE(X, SINGLE, INT, ".s32.f32 d32,a32") WHOLE(X, DOUBLE, INT, ".u64.f64 d64,a64") \
    WHOLE(X, SINGLE, SINGLE, ".f32.f32 d32,a32") WHOLE(X, DOUBLE, DOUBLE, ".f64.f64 d64,a64") \
    X(SINGLE, INT, "cvt.rzi.u32.f32 d32,a32") X(SINGLE, INT, "cvt.rzi.s64.f32 d64,a32") X(SINGLE, INT, "cvt.rzi.u64.f32 d64,a32") \
    X(SINGLE, INT, "cvt.rzi.s16.f32 d16,a32") X(SINGLE, INT, "cvt.rzi.u8.f32 d32,a32") X(SINGLE, INT, "cvt.rpi.ftz.s32.f32 d32,a32") \
    X(DOUBLE, INT, "cvt.rzi.s32.f64 d32,a64") X(DOUBLE, INT, "cvt.rzi.u32.f64 d32,a64") X(DOUBLE, INT, "cvt.rzi.s64.f64 d64,a64") \
    X(DOUBLE, INT, "cvt.rzi.s16.f64 d16,a64") X(SINGLE, SINGLE, "cvt.sat.f32.f32 d32,a32") X(SINGLE, DOUBLE, "cvt.ftz.f64.f32 d64,a32") \
    MODES(X, SINGLE, HALF, "cvt", ".f16.f32 d16,a32") MODES(X, INT, HALF, "cvt", ".f16.s32 d16,a32") \
    X(DOUBLE, HALF, "cvt.rn.f16.f64 d16,a64") X(SINGLE, BFLOAT, "cvt.rn.bf16.f32 d16,a32") X(SINGLE, BFLOAT, "cvt.rz.bf16.f32 d16,a32") \
    X(SINGLE, INT, "cvt.rn.f16x2.f32 d32,a32,b32") X(HALF, SINGLE, "cvt.f32.f16 d32,a16") \
    WHOLE(X, HALF, INT, ".s32.f16 d32,a16") WHOLE(X, HALF, HALF, ".f16.f16 d16,a16") \
    X(HALF, HALF, "add.f16 d16,a16,b16") X(HALF, HALF, "sub.f16 d16,a16,b16") X(HALF, HALF, "mul.f16 d16,a16,b16") \
    X(HALF, HALF, "fma.rn.f16 d16,a16,b16,c16") X(HALF, INT, "fma.rn.f16x2 d32,a32,b32,c32") X(HALF, HALF, "min.f16 d16,a16,b16") \
    X(HALF, HALF, "neg.f16 d16,a16") X(BFLOAT, BFLOAT, "fma.rn.bf16 d16,a16,b16,c16") X(BFLOAT, INT, "max.bf16x2 d32,a32,b32")

#define RUN(in, out, text) \
    asm volatile("{ .reg .b16 a16,b16,c16,d16; .reg .b32 a32,b32,c32,d32; .reg .b64 a64,b64,c64,d64; .reg .pred p,q;" \
                 "mov.b64 a64,%3; mov.b64 b64,%4; mov.b64 c64,%5; mov.b16 d16,0; mov.b32 d32,0; mov.b64 d64,0;" \
                 "cvt.u32.u64 a32,a64; cvt.u32.u64 b32,b64; cvt.u32.u64 c32,c64;" \
                 "cvt.u16.u64 a16,a64; cvt.u16.u64 b16,b64; cvt.u16.u64 c16,c64;" \
                 text "; mov.b16 %0,d16; mov.b32 %1,d32; mov.b64 %2,d64; }" \
                 : "=h"(d16), "=r"(d32), "=l"(d64) : "l"(own[in].a), "l"(own[in].b), "l"(own[in].c)); \
    *results = d16 ^ d32 ^ d64; \
    results += CASES;
#define DESCRIBE(in, out, text) {in, out, text},
// clang-format on

struct Operands {
    u64 a, b, c;
};

__global__ void runAll(const Operands *inputs, u64 *results) {
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    const Operands *own = inputs + index * FORMATS;
    results += index;
    unsigned short d16;
    unsigned d32;
    u64 d64;
    INSTRUCTIONS(RUN)
}

const struct {
    Format in, out;
    const char *text;
} ROWS[] = {INSTRUCTIONS(DESCRIBE)};

const int WIDTH[] = {64, 16, 16, 32, 64}, FRACTION[] = {0, 10, 7, 23, 52};

static u64 randomBits() {
    static u64 state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    return state ^ state >> 29;
}

static u64 infinityOf(Format format) {
    return ((1ull << (WIDTH[format] - 1)) - 1) >> FRACTION[format] << FRACTION[format];
}

static u64 edge(Format format, int index) {
    const u64 integers[] = {0,  1,  2,  7,   15,     16,        31,         32,
                            33, 63, 64, 255, 0x7fff, 0x1000001, 0x7fffffff, ~0ull >> 1};
    if (format == INT) {
        return index < 16 ? integers[index] : ~integers[index - 16];
    }
    u64 unit = 1ull << FRACTION[format], infinity = infinityOf(format),
        one = (infinity / unit / 2) * unit;
    u64 large = format == HALF ? 7 : 31;
    const u64 magnitudes[] = {0,
                              1,
                              unit - 1,
                              unit,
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
                              infinity + unit / 2};
    return magnitudes[index % 16] | u64(index / 16) << (WIDTH[format] - 1);
}

// Half of the random numbers are of similar size, so that sums and quotients round.
static u64 sample(Format format) {
    u64 bits = randomBits();
    if (randomBits() >> 63) {
        return bits;
    }
    if (format == INT) {
        return bits >> (randomBits() >> 58);
    }
    u64 unit = 1ull << FRACTION[format];
    return (bits & (8 * unit - 1)) + edge(format, 4 + 16 * (bits >> 63));
}

// Which NaN an operation gives is not part of its meaning.
static u64 withoutPayload(Format format, u64 bits) {
    u64 magnitude = bits & ((1ull << (WIDTH[format] - 1)) - 1);
    return format != INT && magnitude > infinityOf(format) ? ~0ull : bits;
}

int main(int argc, char **argv) {
    std::vector<Operands> inputs;
    for (int i = 0; i < CASES; i++) {
        for (Format format : {INT, HALF, BFLOAT, SINGLE, DOUBLE}) {
            inputs.push_back(i < EDGES * EDGES
                                 ? Operands{edge(format, i / EDGES), edge(format, i % EDGES),
                                            edge(format, randomBits() >> 59)}
                                 : Operands{sample(format), sample(format), sample(format)});
        }
    }
    std::vector<u64> results(sizeof ROWS / sizeof *ROWS * CASES);
    Operands *deviceInputs;
    u64 *deviceResults;
    cudaMalloc(&deviceInputs, inputs.size() * sizeof(Operands));
    cudaMalloc(&deviceResults, results.size() * sizeof(u64));
    cudaMemcpy(deviceInputs, inputs.data(), inputs.size() * sizeof(Operands),
               cudaMemcpyHostToDevice);
    runAll<<<CASES / 64, 64>>>(deviceInputs, deviceResults);
    cudaMemcpy(results.data(), deviceResults, results.size() * sizeof(u64), cudaMemcpyDeviceToHost);
    u64 *result = results.data();
    for (const auto &row : ROWS) {
        u64 hash = 0;
        for (int i = 0; i < CASES; i++, result++) {
            *result = withoutPayload(row.out, *result);
            hash = (hash ^ hash >> 31 ^ *result) * 0x9e3779b97f4a7c15;
        }
        printf("%016llx %d %s\n", hash, row.in, row.text);
    }
    if (FILE *file = argc > 1 ? fopen(argv[1], "wb") : nullptr) {
        fwrite(inputs.data(), sizeof(Operands), inputs.size(), file);
        fwrite(results.data(), sizeof(u64), results.size(), file);
        fclose(file);
    }
    return cudaGetLastError();
}
