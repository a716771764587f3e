// What each kernel is given, and how it is timed. Both systems run this same code.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <random>
#include <type_traits>
#include <vector>

using Byte = unsigned char;

constexpr int M = 1 << 20;

// Name, size, threads in all and in a block (x, y), elements in each buffer, and their types.
#define WORKLOADS(X)                                                                               \
    X(saxpy, 16 * M, 16 * M, 1, 256, 1, 16 * M, float, float, float)                               \
    X(stencil, 4096, 4096, 4096, 16, 16, 16 * M, float, float, float)                              \
    X(matmul_naive, 512, 512, 512, 16, 16, M, float, float, float)                                 \
    X(matmul_tiled, 1024, 1024, 1024, 16, 16, M, float, float, float)                              \
    X(reduce, 16 * M, 16 * M, 1, 256, 1, 16 * M, float, float, float)                              \
    X(scan, 4 * M, 4 * M, 1, 256, 1, 4 * M, int, int, int)                                         \
    X(histogram, 16 * M, 960 * 256, 1, 256, 1, 16 * M, Byte, int, int)                             \
    X(mandelbrot, 2048, 2048, 2048, 16, 16, 4 * M, int, int, int)                                  \
    X(nbody, 4096, 4096, 1, 256, 1, 4 * 4096, float, float, float)                                 \
    X(newton_doubles, 2 * M, 2 * M, 1, 128, 1, 2 * M, double, double, double)                      \
    X(blur_bytes, 2000, 2000, 2000, 32, 8, 4 * M, Byte, int, Byte)                                 \
    X(gray_bytes, 5 * M, 5 * M, 1, 512, 1, 15 * M, Byte, int, Byte)                                \
    X(sparse_gather, M / 2, M / 2, 1, 128, 1, 8 * M, int, float, float)                            \
    X(binary_search, M, M, 1, 256, 1, M, int, int, int)                                            \
    X(libm_floats, 2 * M, 2 * M, 1, 256, 1, 2 * M, float, float, float)                            \
    X(libm_doubles, M, M, 1, 256, 1, M, double, double, double)                                    \
    X(ragged_transpose, 2039, 2039, 2039, 20, 10, 4 * M, float, float, float)                      \
    X(ragged_rows, 2999, 2999 * 2999, 1, 100, 1, 9 * M, float, float, float)                       \
    X(hash_longs, 500, 65536, 1, 64, 1, 65536, int, int, int)                                      \
    X(bitonic_sort, M, M, 1, 256, 1, M, int, int, int)

struct Workload {
    const char *name;
    int n;
    size_t threads[2], block[2], elements;

    size_t blocks(int axis) const {
        return (threads[axis] + block[axis] - 1) / block[axis];
    }
};

// Fractions, or else numbers below 65,536.
template <typename T> std::vector<T> randomInput(size_t elements, unsigned seed) {
    std::minstd_rand random(seed);
    std::vector<T> values(elements);
    for (T &value : values) {
        value = T(random() >> 15) / (std::is_floating_point_v<T> ? 65536 : 1);
    }
    return values;
}

// Prints the best time in milliseconds, and a weighted sum of the output.
template <typename A, typename B, typename Out, typename Device>
void measure(Device &&device, const Workload &work) {
    constexpr int RUNS = 6;
    std::vector<Out> out(work.elements);
    device.upload(0, randomInput<A>(work.elements, 1));
    device.upload(1, randomInput<B>(work.elements, 2));
    device.upload(2, out);
    std::chrono::duration<double, std::milli> best(INFINITY);
    for (int run = 0; run < RUNS; run++) {
        auto start = std::chrono::steady_clock::now();
        device.launchAndWait(work);
        best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    }
    device.download(2, out);
    double sum = 0;
    for (size_t i = 0; i < out.size(); i++) {
        sum += std::fabs(out[i]) * (1 + i % 7);
    }
    printf("%s %.3f %.9g\n", work.name, best.count(), sum);
}

// For a main function with a macro DEVICE(kernel). Its argument, if any, is the only kernel to run.
#define MEASURE(kernel, n, x, y, blockX, blockY, elements, A, B, Out)                              \
    if (argc < 2 || std::string(argv[1]) == #kernel) {                                             \
        measure<A, B, Out>(DEVICE(kernel), {#kernel, n, {x, y}, {blockX, blockY}, elements});      \
    }
