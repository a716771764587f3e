// Bit-twiddling intrinsics, and conversions and arithmetic in each of the four rounding modes.
// Inputs are kernel arguments so that the compiler cannot fold them.
#include <cstdio>

__global__ void bits(unsigned a, unsigned b, unsigned long long wide) {
    printf("popc %d, clz %d, ffs %d, brev %08x\n", __popc(a), __clz(b), __ffs(a), __brev(a));
    printf("popcll %d, clzll %d, brevll %016llx\n", __popcll(wide), __clzll(wide), __brevll(wide));
    printf("mulhi %d, umulhi %u, mul24 %d\n", __mulhi(a, b), __umulhi(a, b), __mul24(a, b));
    printf("umul64hi %016llx\n", __umul64hi(wide, wide));
    printf("byte_perm %08x, funnel %08x %08x\n", __byte_perm(a, b, 0x5270),
           __funnelshift_l(a, b, 12), __funnelshift_r(a, b, 44));
    printf("usad %u, hadd %d, rhadd %d\n", __usad(a, b, 1), __hadd((int)a, (int)b), __rhadd(a, b));
    printf("vaddus4 %08x, vabsdiffu2 %08x\n", __vaddus4(a, b), __vabsdiffu2(a, b));
}

__global__ void toInteger(float x) {
    printf("%5.2f to int: rn %d, rz %d, ru %d, rd %d\n", x, __float2int_rn(x), __float2int_rz(x),
           __float2int_ru(x), __float2int_rd(x));
}

__device__ void showBits(const char *name, float rn, float rz, float ru, float rd) {
    printf("%-12s rn %08x, rz %08x, ru %08x, rd %08x\n", name, __float_as_uint(rn),
           __float_as_uint(rz), __float_as_uint(ru), __float_as_uint(rd));
}

__global__ void rounding(int i, double d, float x, float y) {
    showBits("int2float", __int2float_rn(i), __int2float_rz(i), __int2float_ru(i),
             __int2float_rd(i));
    showBits("double2float", __double2float_rn(d), __double2float_rz(d), __double2float_ru(d),
             __double2float_rd(d));
    showBits("fadd", __fadd_rn(x, y), __fadd_rz(x, y), __fadd_ru(x, y), __fadd_rd(x, y));
    showBits("fmul", __fmul_rn(x, y), __fmul_rz(x, y), __fmul_ru(x, y), __fmul_rd(x, y));
    showBits("fdiv", __fdiv_rn(x, y), __fdiv_rz(x, y), __fdiv_ru(x, y), __fdiv_rd(x, y));
    printf("saturate %.1f %.1f, double2ll_rd %lld\n", __saturatef(x), __saturatef(y),
           __double2ll_rd(d * 1e12));
}

int main() {
    bits<<<1, 1>>>(0xc0ffee10u, 0x0012d687u, 0x0123456789abcdefull);
    const float samples[] = {2.5f, 3.5f, -2.5f, -0.75f};
    for (float x : samples)
        toInteger<<<1, 1>>>(x);
    rounding<<<1, 1>>>(16777219, -0.123456789012345, -0.1f, 7.3f);
    cudaDeviceSynchronize();
    return 0;
}
