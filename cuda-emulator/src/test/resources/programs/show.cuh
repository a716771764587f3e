#pragma once

#include <cstdio>

// Prints a call with its result, and clears the last error.
#define SHOW(...)                                                                                  \
    (printf("%s: %s\n", #__VA_ARGS__, cudaGetErrorName(__VA_ARGS__)), cudaGetLastError())

// Prints only a failure.
#define MUST(...)                                                                                  \
    do {                                                                                           \
        if (cudaError_t error = (__VA_ARGS__)) {                                                   \
            printf("line %d: %s\n", __LINE__, cudaGetErrorName(error));                            \
        }                                                                                          \
    } while (0)
