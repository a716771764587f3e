// The device's math library against the host's, within bounds that --use_fast_math also keeps.
#include <cmath>
#include <cstdio>

// clang-format off
#define FUNCTIONS(X) \
    X(sin(x)) X(cos(x)) X(tan(x / 4)) X(asin(x / 4)) X(acos(x / 4)) X(atan(x)) X(atan2(x, x - 1)) X(sinh(x)) X(cosh(x)) \
    X(tanh(x)) X(asinh(x)) X(exp(x)) X(exp2(x)) X(exp10(x)) X(expm1(x)) X(log(x)) X(log2(x)) X(log10(x)) X(log1p(x)) \
    X(pow(x, x)) X(sqrt(x)) X(cbrt(x)) X(hypot(x, x + 1)) X(erf(x)) X(erfc(x)) X(tgamma(x)) X(lgamma(x)) X(1 / x) \
    X(fmod(x * 8, x + 1)) X(remainder(x * 8, x + 1)) X(floor(x)) X(ceil(x)) X(round(x)) X(rint(x)) X(ldexp(x, 5)) \
    X(fmin(x, 2 * x - 1)) X(fdim(x, 3 - x)) X(nextafter(x, 2 * x)) X(logb(x)) X(llround(x)) X(j0(double(x)))
#define EVALUATE(expression) *results++ = expression;
#define NAME(expression) #expression,
// clang-format on

const char *const NAMES[] = {FUNCTIONS(NAME)};
constexpr int COUNT = sizeof NAMES / sizeof *NAMES, POINTS = 96;

template <typename T> __host__ __device__ void evaluate(int point, T *results) {
    T x = T(2 * point + 1) / 64;
    FUNCTIONS(EVALUATE)
}

template <typename T> __global__ void evaluateAll(T *results) {
    evaluate(threadIdx.x, results + threadIdx.x * COUNT);
}

__global__ void largeArguments(float single, double wide) {
    printf("%.12f %.12f %f %f\n", sin(wide), cos(wide), sqrtf(-single), single / (single - single));
}

template <typename T> void compare(const char *type, double tolerance) {
    T *results;
    cudaMallocManaged(&results, POINTS * COUNT * sizeof(T));
    evaluateAll<<<1, POINTS>>>(results);
    cudaDeviceSynchronize();
    int agreeing = 0;
    for (int point = 0; point < POINTS; point++) {
        double expected[COUNT];
        evaluate(point, expected);
        for (int i = 0; i < COUNT; i++) {
            double found = results[point * COUNT + i];
            if (fabs(found - expected[i]) <= tolerance * (1 + fabs(expected[i]))) {
                agreeing++;
            } else {
                printf("%s %s at point %d: %.17g, not %.17g\n", type, NAMES[i], point, found,
                       expected[i]);
            }
        }
    }
    printf("%s: %d of %d agree\n", type, agreeing, POINTS * COUNT);
}

int main() {
    compare<float>("float", 1e-5);
    compare<double>("double", 1e-14);
    largeArguments<<<1, 1>>>(4, 1e22);
    return cudaDeviceSynchronize();
}
