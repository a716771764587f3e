// The approximate functions as power series. Unlike the C library's, they have no branch or table,
// so a loop over lanes becomes vector code.

#define LN_2 0.693147180559945309
#define HALF_PI 1.570796326794896619
#define TERM(sum, x, coefficient) __builtin_fmaf(sum, x, coefficient)

INLINE f32 power_of_two_f32(s32 exponent) {
    return as_f32((u32)(exponent + 127) << 23);
}

INLINE f32 approximate_ex2(f32 a) {
    const f32 rounder = 0x1.8p23f;
    f32 x = a < -160 ? -160 : a > 160 ? 160 : a;
    s32 whole = bits_of_f32(x + rounder) - bits_of_f32(rounder);
    f32 r = (x - whole) * (f32)LN_2;
    f32 sum = TERM(TERM(TERM(1 / 5040.f, r, 1 / 720.f), r, 1 / 120.f), r, 1 / 24.f);
    sum = TERM(TERM(TERM(TERM(sum, r, 1 / 6.f), r, 1 / 2.f), r, 1), r, 1);
    // In two steps, so that a result may overflow or be subnormal.
    return sum * power_of_two_f32(whole >> 1) * power_of_two_f32(whole - (whole >> 1));
}

INLINE f32 approximate_lg2(f32 a) {
    const u32 root_of_half = 0x3f3504f3;
    s32 scaling = a < __FLT_MIN__ ? 24 : 0;
    u32 bits = bits_of_f32(a * power_of_two_f32(scaling));
    s32 exponent = (s32)(bits - root_of_half) >> 23;
    f32 fraction = as_f32(bits - ((u32)exponent << 23));
    f32 r = (fraction - 1) / (fraction + 1), square = r * r;
    f32 sum = TERM(TERM(2 / LN_2 / 9, square, 2 / LN_2 / 7), square, 2 / LN_2 / 5);
    sum = TERM(TERM(sum, square, 2 / LN_2 / 3), square, 2 / LN_2);
    f32 special = a == 0 ? -__builtin_inff() : a > 0 ? a : __builtin_nanf("");
    return (a > 0) & (a <= __FLT_MAX__) ? TERM(sum, r, exponent - scaling) : special;
}

INLINE f32 sine_turned_by(u32 quarters, f32 a) {
    f64 turns = a * (1 / HALF_PI), whole = __builtin_rint(turns);
    u32 quadrant = bits_of_f64(whole + 0x1.8p52) + quarters;
    f32 r = (turns - whole) * HALF_PI, square = r * r;
    f32 odd =
        TERM(TERM(TERM(1 / 362880.f, square, -1 / 5040.f), square, 1 / 120.f), square, -1 / 6.f);
    f32 even =
        TERM(TERM(TERM(1 / 40320.f, square, -1 / 720.f), square, 1 / 24.f), square, -1 / 2.f);
    f32 magnitude = quadrant & 1 ? TERM(even, square, 1) : TERM(odd, square * r, r);
    return as_f32(bits_of_f32(magnitude) ^ (quadrant & 2) << 30);
}

#define approximate_sin(a) (a == 0 ? a : sine_turned_by(0, a))
#define approximate_cos(a) sine_turned_by(1, a)
