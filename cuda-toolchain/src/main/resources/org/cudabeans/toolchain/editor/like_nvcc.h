// Makes clang read CUDA as nvcc does, where the two differ. Only clangd ever sees this.
#pragma once

// clang ignores the attribute behind __managed__, and then takes the variable for the host's.
#undef __managed__
#define __managed__ __device__

// nvcc has min and max in host code too.
#define CUDABEANS_HOST_MIN_MAX(Result, First, Second)                                              \
    __host__ Result min(First, Second);                                                            \
    __host__ Result max(First, Second);
#define CUDABEANS_HOST_PAIRS(Narrow, Wide)                                                         \
    CUDABEANS_HOST_MIN_MAX(Narrow, Narrow, Narrow)                                                 \
    CUDABEANS_HOST_MIN_MAX(Wide, Narrow, Wide)                                                     \
    CUDABEANS_HOST_MIN_MAX(Wide, Wide, Narrow)                                                     \
    CUDABEANS_HOST_MIN_MAX(Wide, Wide, Wide)
CUDABEANS_HOST_PAIRS(int, unsigned)
CUDABEANS_HOST_PAIRS(long, unsigned long)
CUDABEANS_HOST_PAIRS(long long, unsigned long long)
CUDABEANS_HOST_PAIRS(float, double)
#undef CUDABEANS_HOST_PAIRS
#undef CUDABEANS_HOST_MIN_MAX
