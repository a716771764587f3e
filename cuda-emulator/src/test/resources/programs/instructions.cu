// The PTX that a test of single instructions cannot reach: kinds of registers and operands, the
// stack, and addresses. Those tests are in ../vectors.
#include <cstdio>

using u64 = unsigned long long;
constexpr int THREADS = 4;

// nvcc passes everything in .param variables, and has no assembly outside functions: this closes the
// kernel early, and leaves its end to the last function.
__global__ void definitions() {
asm volatile("ret; }"
    ".func (.reg .f32 sum) scaled(.reg .f32 x, .reg .u32 n, .param .b32 start) {"
    "  .reg .pred done; ld.param.f32 sum, [start];"
    "again: setp.eq.u32 done, n, 0; @done ret;"
    "  add.rn.f32 sum, sum, x; sub.u32 n, n, 1; bra again; }"
    ".func (.reg .v2 .u32 out) swapped(.reg .v2 .u32 in) { mov.v2.u32 out, {in.y, in.x}; ret; }"
    ".func (.reg .u64 product) factorial(.reg .u64 n) {"
    "  .reg .pred more; .reg .u64 less; mov.u64 product, 1; setp.gt.u64 more, n, 1; sub.u64 less, n, 1;"
    "  @more call (product), factorial, (less);"
    "  @more mul.lo.u64 product, product, n; ret; }"
    ".func filler() {");
}

#define SHOW(name, text)                                                                           \
    asm volatile("{ .reg .b64 d, x; .reg .b32 a, b, c; .reg .pred p, q; mov.b64 x, %1;"           \
                 "mov.b64 {a, b}, x;" text "; mov.b64 %0, d; }"                                    \
                 : "=l"(result) : "l"(input), "l"(memory) : "memory");                             \
    printf("%s %016llx\n", name, result);

__global__ void registers(u64 input, u64 *memory) {
    u64 result;
    SHOW("components", ".reg .v4 .b16 v; mov.b64 v, x; add.u16 v.r, v.x, v.a; mov.b16 v.g, v.z; mov.b64 d, v")
    SHOW("swap", ".reg .v2 .b32 v; mov.v2.b32 v, {a, b}; mov.v2.b32 v, {v.y, v.x}; mov.b64 d, v")
    SHOW("vector memory", ".reg .v4 .u32 v, w; mov.v4.u32 v, {a, b, 3, a}; st.v4.u32 [%2], v;"
                          "ld.v4.u32 w, [%2]; add.u32 c, w.z, w.y; mov.b64 d, {c, w.w}")
    SHOW("special vector", "mov.v4.u32 {a, b, c, _}, %%ntid; mad.lo.u32 a, b, 16, a; mov.b64 d, {a, c}")
    SHOW("fourth components", "mov.u32 a, %%tid.w; mov.u32 b, %%ntid.w; mov.u32 c, %%ctaid.w; add.u32 a, a, c;"
                              "mov.u32 c, %%nctaid.w; add.u32 b, b, c; mov.b64 d, {a, b}")
    SHOW("128 bits", ".reg .b128 o, k; mov.b128 o, {x, 7}; st.b128 [%2], o; ld.b128 k, [%2];"
                     "mov.b128 {_, a, b, _}, k; mov.b64 d, {a, b}")
    SHOW("sink", ".reg .b16 h, k; mov.b64 {h, _, k, _}, x; mov.b32 a, {k, h}; cvt.u64.u32 d, a")
    SHOW("negated predicate", "setp.gt.s32 q, a, 5; setp.le.xor.u32 q|p, a, b, !q; selp.b64 d, 1, 2, p")
    SHOW("expression", "lop3.b32 c, a, b, 0x0ff0, (0xf0 & 0xcc) ^ 0xaa; cvt.u64.u32 d, c")
    SHOW("wide source", "cvt.u16.u64 c, x; cvt.s64.s8 d, c")
    SHOW("video number", "vadd.u32.u32.u32.sat c, a.b1, 250; vmad.s32.s32.s32 a, a.h0, -3, -c; mov.b64 d, {a, c}")
    SHOW("carry chain", "add.cc.u32 a, a, b; addc.cc.u32 b, b, b; subc.cc.u32 c, 0, 0; madc.hi.u32 b, a, b, c;"
                        "mov.b64 d, {a, b}")
    SHOW("register arguments", ".param .b32 s; .reg .f32 f; st.param.f32 [s], 0.5; mov.u32 c, 3;"
                               "call (f), scaled, (0f3fa00000, c, s); mov.b64 d, {f, c}")
    SHOW("vector argument", ".reg .v2 .u32 v; mov.b64 v, x; call (v), swapped, (v); mov.b64 d, v")
    SHOW("recursion", "call (d), factorial, (15)")
    SHOW("stack restored", ".reg .b64 top, one, two; stacksave.u64 top; alloca.u64 one, 40, 16;"
                           "st.local.u64 [one], x; ld.local.u64 x, [one]; stackrestore.u64 top;"
                           "alloca.u64 two, 40, 16; sub.u64 d, one, two; add.u64 d, d, x")
    SHOW("stack grown", ".reg .b64 one, two; alloca.u64 one, 8; alloca.u64 two, 8; st.local.u64 [one], x;"
                        "st.local.u64 [two], 1; ld.local.u64 d, [one]")
}

// Each call's own array, and what it got from alloca, must outlive the calls that it makes.
__device__ __noinline__ int nested(int depth, int count) {
    volatile int fixed[4] = {depth, 1, 2, 3};
    volatile int *grown = (int *)alloca(count * sizeof(int));
    for (int i = 0; i < count; i++) {
        grown[i] = depth * 100 + i;
    }
    int sum = depth > 0 ? nested(depth - 1, count + 1) : 0;
    for (int i = 0; i < count; i++) {
        sum += grown[i] * fixed[i % 4];
    }
    return sum;
}

__global__ void stack(u64 *sums) {
    sums[threadIdx.x] = nested(3, 2 + threadIdx.x);
}

__constant__ int constant[3] = {11, 12, 13};
__device__ int global = 21;

#define THROUGH(space, pointer)                                                                    \
    asm volatile("{ .reg .b64 m; cvta.to." space ".u64 m, %2; ld." space ".u32 %0, [m];"           \
                 "cvta." space ".u64 m, m; ld.u32 %1, [m]; }"                                      \
                 : "=r"(direct), "=r"(generic) : "l"(pointer) : "memory");                         \
    printf("%s %d %d", space, direct, generic);                                                    \
    classify(pointer);

__device__ __noinline__ void classify(const void *pointer) {
    printf(": global %d shared %d local %d constant %d parameter %d\n", __isGlobal(pointer),
           __isShared(pointer), __isLocal(pointer), __isConstant(pointer), __isGridConstant(pointer));
}

__global__ void addresses(const __grid_constant__ int parameter) {
    __shared__ int shared;
    int local = 41, direct, generic;
    shared = 31;
    THROUGH("const", constant + 2)
    THROUGH("global", &global)
    THROUGH("shared", &shared)
    THROUGH("local", &local)
    THROUGH("param", &parameter)
}

int main() {
    u64 *memory;
    cudaDeviceSetLimit(cudaLimitStackSize, 4096);
    cudaMallocManaged(&memory, THREADS * sizeof(u64));
    registers<<<1, 1>>>(0xfedcba9876543281, memory);
    addresses<<<1, 1>>>(51);
    stack<<<1, THREADS>>>(memory);
    cudaError_t error = cudaDeviceSynchronize();
    for (int i = 0; i < THREADS; i++) {
        printf("stack %llu\n", memory[i]);
    }
    return error;
}
