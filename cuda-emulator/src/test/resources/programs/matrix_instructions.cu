// Runs each matrix instruction on edge and random values, and prints a hash of all that it wrote.
// Sums of narrow floats are kept exact, so that every device must give the same bits.
// It needs compute capability 8.9.
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <random>
#include <string>

#define R1(x) "{" #x "0}"
#define R2(x) "{" #x "0," #x "1}"
#define R4(x) "{" #x "0," #x "1," #x "2," #x "3}"
#define R8(x) "{" #x "0," #x "1," #x "2," #x "3," #x "4," #x "5," #x "6," #x "7}"
#define W1(x) R1(w##x)
#define W2(x) R2(w##x)
#define REGISTERS(D, A, B, C) D(d) "," A(a) "," B(b) "," C(c)

// The lists below call CASE(instruction, operands, type of A, type of B, type of C).

#define WMMA(form, types, A, B, C, ...) \
    CASE("wmma.mma" form types, REGISTERS(__VA_ARGS__), A, B, C)
#define WMMA_LAYOUTS(shape, ...) \
    WMMA(".sync.aligned.row.col." shape, __VA_ARGS__) WMMA(".sync.aligned.row.row." shape, __VA_ARGS__) \
    WMMA(".sync.aligned.col.col." shape, __VA_ARGS__) WMMA(".sync.aligned.col.row." shape, __VA_ARGS__)
#define WMMA_K16(shape, BF16_A, BF16_B, BYTE_A, BYTE_B) \
    WMMA_LAYOUTS(shape, ".f32.f32", "f16", "f16", "f32", R8, R8, R8, R8) \
    WMMA(".sync.aligned.row.col." shape, ".f16.f16", "f16", "f16", "f16", R4, R8, R8, R4) \
    WMMA(".sync.aligned.row.col." shape, ".f32.f16", "f16", "f16", "f16", R8, R8, R8, R4) \
    WMMA(".sync.aligned.row.col." shape, ".f16.f32", "f16", "f16", "f32", R4, R8, R8, R8) \
    WMMA_LAYOUTS(shape, ".f32.bf16.bf16.f32", "bf16", "bf16", "f32", R8, BF16_A, BF16_B, R8) \
    WMMA_LAYOUTS(shape, ".s32.s8.s8.s32", "s8", "s8", "s32", R8, BYTE_A, BYTE_B, R8) \
    WMMA(".sync.aligned.row.col." shape, ".s32.u8.u8.s32.satfinite", "u8", "u8", "s32", R8, BYTE_A, BYTE_B, R8)
#define WMMA_F64(mode) \
    WMMA(".sync.aligned.row.col.m8n8k4" mode, ".f64.f64.f64.f64", "f64", "f64", "f64", W2, W1, W1, W2)
#define WMMA_PRODUCTS \
    WMMA_K16("m16n16k16", R4, R4, R2, R2) WMMA_K16("m32n8k16", R8, R2, R4, R1) WMMA_K16("m8n32k16", R2, R8, R1, R4) \
    WMMA_LAYOUTS("m16n16k8", ".f32.tf32.tf32.f32", "tf32", "tf32", "f32", R8, R4, R4, R8) \
    WMMA_LAYOUTS("m8n8k4", ".f64.f64.f64.f64", "f64", "f64", "f64", W2, W1, W1, W2) \
    WMMA_F64(".rn") WMMA_F64(".rz") WMMA_F64(".rm") WMMA_F64(".rp") \
    WMMA(".sync.aligned.row.col.m8n8k32", ".s32.u4.u4.s32", "u4", "u4", "s32", R2, R1, R1, R2) \
    WMMA(".sync.aligned.row.col.m8n8k32", ".s32.s4.s4.s32.satfinite", "s4", "s4", "s32", R2, R1, R1, R2) \
    WMMA(".xor.popc.sync.aligned.row.col.m8n8k128", ".s32.b1.b1.s32", "b1", "b1", "s32", R2, R1, R1, R2) \
    WMMA(".and.popc.sync.aligned.row.col.m8n8k128", ".s32.b1.b1.s32", "b1", "b1", "s32", R2, R1, R1, R2)

#define MMA(form, D, A, B, C, suffix, ...) \
    CASE("mma.sync.aligned." form "." D "." A "." B "." C suffix, REGISTERS(__VA_ARGS__), A, B, C)
#define MMA_QUADS(layouts) \
    MMA("m8n8k4." layouts, "f16", "f16", "f16", "f16", "", R4, R2, R2, R4) \
    MMA("m8n8k4." layouts, "f32", "f16", "f16", "f16", "", R8, R2, R2, R4) \
    MMA("m8n8k4." layouts, "f32", "f16", "f16", "f32", "", R8, R2, R2, R8)
#define MMA_HALVES(shape, A, B) \
    MMA(shape ".row.col", "f16", "f16", "f16", "f16", "", R2, A, B, R2) \
    MMA(shape ".row.col", "f32", "f16", "f16", "f32", "", R4, A, B, R4) \
    MMA(shape ".row.col", "f32", "bf16", "bf16", "f32", "", R4, A, B, R4)
#define MMA_INTEGERS(shape, bits, ...) \
    MMA(shape ".row.col", "s32", "s" bits, "u" bits, "s32", "", __VA_ARGS__) \
    MMA(shape ".row.col", "s32", "u" bits, "u" bits, "s32", "", __VA_ARGS__) \
    MMA(shape ".row.col.satfinite", "s32", "u" bits, "s" bits, "s32", "", __VA_ARGS__) \
    MMA(shape ".row.col.satfinite", "s32", "s" bits, "s" bits, "s32", "", __VA_ARGS__)
#define MMA_BITS(shape, ...) \
    MMA(shape ".row.col", "s32", "b1", "b1", "s32", ".xor.popc", __VA_ARGS__) \
    MMA(shape ".row.col", "s32", "b1", "b1", "s32", ".and.popc", __VA_ARGS__)
#define MMA_FP8(shape, A, B) \
    MMA(shape ".row.col", "f32", "e4m3", "e5m2", "f32", "", R4, A, B, R4) \
    MMA(shape ".row.col", "f32", "e5m2", "e4m3", "f32", "", R4, A, B, R4) \
    MMA(shape ".row.col", "f16", "e4m3", "e4m3", "f16", "", R2, A, B, R2)
#define MMA_F64(mode) MMA("m8n8k4.row.col", "f64", "f64", "f64", "f64", mode, W2, W1, W1, W2)
#define MMA_PRODUCTS \
    MMA_QUADS("row.col") MMA_QUADS("row.row") MMA_QUADS("col.col") MMA_QUADS("col.row") \
    MMA_HALVES("m16n8k8", R2, R1) MMA_HALVES("m16n8k16", R4, R2) \
    MMA("m16n8k4.row.col", "f32", "tf32", "tf32", "f32", "", R4, R2, R1, R4) \
    MMA("m16n8k8.row.col", "f32", "tf32", "tf32", "f32", "", R4, R4, R2, R4) \
    MMA_F64("") MMA_F64(".rn") MMA_F64(".rz") MMA_F64(".rm") MMA_F64(".rp") \
    MMA_INTEGERS("m8n8k16", "8", R2, R1, R1, R2) MMA_INTEGERS("m16n8k16", "8", R4, R2, R1, R4) \
    MMA_INTEGERS("m16n8k32", "8", R4, R4, R2, R4) MMA_INTEGERS("m8n8k32", "4", R2, R1, R1, R2) \
    MMA_INTEGERS("m16n8k32", "4", R4, R2, R1, R4) MMA_INTEGERS("m16n8k64", "4", R4, R4, R2, R4) \
    MMA_BITS("m8n8k128", R2, R1, R1, R2) MMA_BITS("m16n8k128", R4, R2, R1, R4) MMA_BITS("m16n8k256", R4, R4, R2, R4) \
    MMA_FP8("m16n8k16", R2, R1) MMA_FP8("m16n8k32", R4, R2)

#define SPARSE(kind, form, A, B, C, selector, SUMS, INPUT) \
    CASE("mma." kind ".sync.aligned." form "." C "." A "." B "." C, \
         REGISTERS(SUMS, INPUT, INPUT, SUMS) ",metadata," #selector, A, B, C)
#define ORDERED "sp::ordered_metadata"
#define SPARSE_PRODUCTS \
    SPARSE("sp", "m16n8k16.row.col", "f16", "f16", "f32", 0, R4, R2) \
    SPARSE(ORDERED, "m16n8k16.row.col", "f16", "f16", "f16", 3, R2, R2) \
    SPARSE(ORDERED, "m16n8k16.row.col", "bf16", "bf16", "f32", 1, R4, R2) \
    SPARSE("sp", "m16n8k32.row.col", "f16", "f16", "f16", 0, R2, R4) \
    SPARSE(ORDERED, "m16n8k32.row.col", "bf16", "bf16", "f32", 1, R4, R4) \
    SPARSE("sp", "m16n8k8.row.col", "tf32", "tf32", "f32", 2, R4, R2) \
    SPARSE(ORDERED, "m16n8k16.row.col", "tf32", "tf32", "f32", 1, R4, R4) \
    SPARSE("sp", "m16n8k32.row.col", "s8", "u8", "s32", 0, R4, R2) \
    SPARSE(ORDERED, "m16n8k32.row.col.satfinite", "s8", "s8", "s32", 1, R4, R2) \
    SPARSE(ORDERED, "m16n8k64.row.col", "u8", "s8", "s32", 0, R4, R4) \
    SPARSE("sp", "m16n8k64.row.col", "s4", "u4", "s32", 1, R4, R2) \
    SPARSE(ORDERED, "m16n8k128.row.col.satfinite", "s4", "s4", "s32", 0, R4, R4) \
    SPARSE(ORDERED, "m16n8k64.row.col", "e4m3", "e5m2", "f32", 0, R4, R4)

#define MOVE(instruction, operands) CASE(instruction, operands, "bits", "bits", "bits")
#define LOAD(matrix, form, type, R) \
    MOVE("wmma.load." matrix ".sync.aligned." form "." type, R(d) ",[anywhere],stride") \
    MOVE("wmma.load." matrix ".sync.aligned." form ".shared." type, R(d) ",[inShared+64]")
#define STORE(form, type, R) \
    MOVE("wmma.store.d.sync.aligned." form ".global." type, "[inGlobal+32]," R(c) ",stride") \
    MOVE("wmma.store.d.sync.aligned." form "." type, "[anywhere]," R(c))
#define INPUTS(shape, type, A, B) \
    LOAD("a", "row." shape, type, A) LOAD("a", "col." shape, type, A) \
    LOAD("b", "row." shape, type, B) LOAD("b", "col." shape, type, B)
#define PACKED_INPUTS(shape, type) LOAD("a", "row." shape, type, R1) LOAD("b", "col." shape, type, R1)
#define SUMS(shape, type, R) \
    LOAD("c", "row." shape, type, R) LOAD("c", "col." shape, type, R) \
    STORE("row." shape, type, R) STORE("col." shape, type, R)
#define MOVES_K16(shape, BF16_A, BF16_B, byte, BYTE_A, BYTE_B) \
    INPUTS(shape, "f16", R8, R8) INPUTS(shape, "bf16", BF16_A, BF16_B) INPUTS(shape, byte, BYTE_A, BYTE_B) \
    SUMS(shape, "f16", R4) SUMS(shape, "f32", R8) SUMS(shape, "s32", R8)
#define LDMATRIX(count, R) \
    MOVE("ldmatrix.sync.aligned.m8n8." count ".shared.b16", R(d) ",[ownRow+16]") \
    MOVE("ldmatrix.sync.aligned.m8n8." count ".trans.shared::cta.b16", R(d) ",[ownRow]")
#define MOVES \
    MOVES_K16("m16n16k16", R4, R4, "s8", R2, R2) MOVES_K16("m32n8k16", R8, R2, "u8", R4, R1) \
    MOVES_K16("m8n32k16", R2, R8, "s8", R1, R4) \
    INPUTS("m16n16k8", "tf32", R4, R4) SUMS("m16n16k8", "f32", R8) \
    INPUTS("m8n8k4", "f64", W1, W1) SUMS("m8n8k4", "f64", W2) \
    PACKED_INPUTS("m8n8k32", "s4") PACKED_INPUTS("m8n8k32", "u4") SUMS("m8n8k32", "s32", R2) \
    PACKED_INPUTS("m8n8k128", "b1") SUMS("m8n8k128", "s32", R2) \
    MOVE("wmma.load.a.sync.aligned.row.m16n16k16.global.f16", R8(d) ",[inGlobal],0") \
    MOVE("wmma.store.d.sync.aligned.row.m16n16k16.shared.f32", "[inShared]," R8(c) ",24") \
    LDMATRIX("x1", R1) LDMATRIX("x2", R2) LDMATRIX("x4", R4) \
    MOVE("ldmatrix.sync.aligned.m8n8.x4.b16", R4(d) ",[ownGenericRow]") \
    MOVE("movmatrix.sync.aligned.m8n8.trans.b16", "d0,a0")

#define ALL_CASES WMMA_PRODUCTS MMA_PRODUCTS SPARSE_PRODUCTS MOVES

constexpr int LANES = 32, WORDS = 8, MEMORY_WORDS = 4096, STRIDE = 128;

struct Lane {
    uint32_t a[WORDS], b[WORDS], c[WORDS], d[WORDS];
    uint32_t metadata, row;
};

struct alignas(256) Warp {
    uint32_t global[MEMORY_WORDS], shared[MEMORY_WORDS];
    Lane lanes[LANES];
};

#define READ(x) \
    asm volatile("ld.v2.b32 {" #x "0," #x "1},[%0]; ld.v2.b32 {" #x "2," #x "3},[%0+8];" \
                 "ld.v2.b32 {" #x "4," #x "5},[%0+16]; ld.v2.b32 {" #x "6," #x "7},[%0+24];" \
                 "ld.b64 w" #x "0,[%0]; ld.b64 w" #x "1,[%0+8];" ::"l"(lane.x) : "memory")

__global__ void run(int which, Warp *warps, int sharedWords) {
    __shared__ alignas(256) uint32_t shared[MEMORY_WORDS];
    Warp &warp = warps[blockIdx.x];
    Lane &lane = warp.lanes[threadIdx.x];
    for (int i = threadIdx.x; i < sharedWords; i += LANES) shared[i] = warp.shared[i];
    __syncthreads();

    asm volatile(".reg .b32 a<8>, b<8>, c<8>, d<8>, metadata, stride, inShared, ownRow;"
                 ".reg .f64 wa<2>, wb<2>, wc<2>, wd<2>; .reg .b64 inGlobal, anywhere, ownGenericRow;");
    READ(a); READ(b); READ(c); READ(d);
    uint32_t *row = shared + 4 * lane.row;
    asm volatile("mov.b32 metadata,%0; mov.b32 stride,%1; mov.b32 inShared,%2; mov.b32 ownRow,%3;"
                 "cvta.to.global.u64 inGlobal,%4; mov.b64 anywhere,%5; mov.b64 ownGenericRow,%6;"
                 :: "r"(lane.metadata), "r"(STRIDE), "r"(uint32_t(__cvta_generic_to_shared(shared))),
                    "r"(uint32_t(__cvta_generic_to_shared(row))), "l"(warp.global),
                    "l"(blockIdx.x % 2 ? shared : warp.global), "l"(row));
#define CASE(instruction, operands, ...) \
    case __COUNTER__ - FIRST: asm volatile(instruction " " operands ";" ::: "memory"); break;
    constexpr int FIRST = __COUNTER__ + 1;
    switch (which) { ALL_CASES }
#undef CASE
    // The wide results take the place of operands that have been used.
    asm volatile("st.v2.b32 [%0],{d0,d1}; st.v2.b32 [%0+8],{d2,d3}; st.v2.b32 [%0+16],{d4,d5};"
                 "st.v2.b32 [%0+24],{d6,d7}; st.f64 [%1],wd0; st.f64 [%1+8],wd1;"
                 :: "l"(lane.d), "l"(lane.c) : "memory");

    __syncthreads();
    for (int i = threadIdx.x; i < sharedWords; i += LANES) warp.shared[i] = shared[i];
}

struct Case {
    std::string instruction, operands, a, b, c;
};
#define CASE(...) {__VA_ARGS__},
const Case CASES[] = {ALL_CASES};

std::mt19937 generator;

template <class T> uint32_t bitsOf(T value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof value);
    return bits;
}

uint32_t encode(const std::string &type, float value) {
    return type == "f16"    ? bitsOf(__half(value))
           : type == "bf16" ? bitsOf(__nv_bfloat16(value))
           : type == "e4m3" ? bitsOf(__nv_fp8_e4m3(value))
           : type == "e5m2" ? bitsOf(__nv_fp8_e5m2(value))
                            : bitsOf(value);
}

enum Values { SMALL, SPECIAL, ANY, ONE_PER_LINE, ZERO, NEGATIVE_ZERO };

uint32_t floatWord(const std::string &type, Values values, bool chosen) {
    if (values == ANY) return generator();
    if (values == ONE_PER_LINE) return chosen ? encode(type, 1) : 0;
    const float specials[] = {INFINITY, -INFINITY, NAN, -0.0f};
    int bits = type[0] == 'e' ? 8 : type == "f16" || type == "bf16" ? 16 : 32;
    uint32_t word = 0;
    for (int at = 0; at < 32 && values != ZERO; at += bits) {
        float value = values == NEGATIVE_ZERO ? -0.0f : (int(generator() % 9) - 4) * 0.5f;
        // Eight bits would saturate instead.
        if (values == SPECIAL && bits > 8 && generator() % 64 == 0) value = specials[generator() % 4];
        word |= encode(type, value) << at;
    }
    return word;
}

// For A, B and C in each trial. Any bits are added to zeros only.
constexpr int TRIALS = 12;
const Values PLAN[TRIALS][3] = {
    {SMALL, SMALL, SMALL},     {SMALL, SMALL, SMALL},     {SPECIAL, SPECIAL, SPECIAL},
    {ANY, ONE_PER_LINE, ZERO}, {ANY, ONE_PER_LINE, ZERO}, {ANY, ONE_PER_LINE, ZERO},
    {ONE_PER_LINE, ANY, ZERO}, {ONE_PER_LINE, ANY, ZERO}, {ONE_PER_LINE, ANY, ZERO},
    {ZERO, ZERO, ANY},         {SMALL, ZERO, ANY},        {NEGATIVE_ZERO, ZERO, NEGATIVE_ZERO}};

uint32_t word(const std::string &type, int operand, int trial, int lane, int index) {
    uint32_t any = generator();
    if (type == "f64") {
        const uint32_t edges[] = {0, 0x80000000, 0x7ff00000, 0x7fe00000, 0xffe00000, 0x00100000, 0x1ff00000};
        if (trial < TRIALS / 2 || any % 4 != 0) return index % 2 ? (any & 0x803fffff) | 0x40000000 : any;
        return index % 2 ? edges[any / 4 % 7] : 0;
    }
    if (type == "s32") return trial % 3 == 0 ? any : 0x80000000 + (int32_t(any) >> (trial + 12));
    if (type[0] == 's' || type[0] == 'u' || type == "b1") {
        const uint32_t extremes[] = {0xffffffff, 0x80808080, 0x7f7f7f7f, 0x88888888};
        return trial < 4 ? extremes[trial] : any;
    }
    return type == "bits" ? any : floatWord(type, PLAN[trial][operand], index == 0 && lane % 4 == trial % 4);
}

// Each four bits name the two elements of four that are present.
uint32_t metadata(const Case &test) {
    const uint32_t pairs[] = {0x4, 0xe, 0x8, 0x9, 0xc, 0xd, 0x1, 0x2, 0x3, 0x6, 0x7, 0xb};
    int choices = test.a == "tf32" ? 2 : test.instruction.find(ORDERED) != std::string::npos ? 6 : 12;
    uint32_t all = 0;
    for (int at = 0; at < 32; at += 4) all |= pairs[generator() % choices] << at;
    return all;
}

void prepare(Warp &warp, const Case &test, int trial, int memoryWords) {
    for (int i = 0; i < memoryWords; i++) {
        warp.global[i] = generator();
        warp.shared[i] = generator();
    }
    for (int number = 0; number < LANES; number++) {
        Lane &lane = warp.lanes[number] = {};
        for (int i = 0; i < WORDS; i++) {
            lane.a[i] = word(test.a, 0, trial, number, i);
            lane.b[i] = word(test.b, 1, trial, number, i);
            lane.c[i] = word(test.c, 2, trial, number, i);
        }
        lane.metadata = metadata(test);
        lane.row = generator() % 256;
    }
}

void mix(uint32_t &hash, const uint32_t *words, int count) {
    for (int i = 0; i < count; i++) {
        hash = (hash ^ words[i]) * 0x9e3779b1;
        hash ^= hash >> 15;
    }
}

uint32_t hashOf(const Warp &warp, const Case &test, int memoryWords) {
    uint32_t hash = 1;
    mix(hash, warp.global, memoryWords);
    mix(hash, warp.shared, memoryWords);
    for (const Lane &lane : warp.lanes) {
        double wide[2];
        memcpy(wide, lane.c, sizeof wide);
        for (double &value : wide) value = value != value && test.c == "f64" ? NAN : value;
        uint32_t words[4];
        memcpy(words, wide, sizeof words);
        mix(hash, words, 4);
        mix(hash, lane.d, WORDS);
    }
    return hash;
}

int main() {
    Warp *warps;
    cudaMallocHost(&warps, TRIALS * sizeof(Warp));
    Warp *onDevice;
    cudaMalloc(&onDevice, TRIALS * sizeof(Warp));
    for (const Case &test : CASES) {
        bool moves = test.a == "bits";
        int trials = moves ? 2 : TRIALS, memoryWords = moves ? MEMORY_WORDS : 0;
        generator.seed(1);
        for (int trial = 0; trial < trials; trial++) prepare(warps[trial], test, trial, memoryWords);
        cudaMemcpy(onDevice, warps, trials * sizeof(Warp), cudaMemcpyHostToDevice);
        run<<<trials, LANES>>>(&test - CASES, onDevice, memoryWords);
        if (cudaMemcpy(warps, onDevice, trials * sizeof(Warp), cudaMemcpyDeviceToHost) != cudaSuccess) {
            printf("%s failed\n", test.instruction.c_str());
            return 1;
        }
        printf("%s", test.instruction.c_str());
        for (int trial = 0; trial < trials; trial++) printf(" %08x", hashOf(warps[trial], test, memoryWords));
        printf("\n");
    }
    return 0;
}
