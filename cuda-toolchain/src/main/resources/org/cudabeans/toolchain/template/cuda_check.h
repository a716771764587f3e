#pragma once

#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>

// CUDA calls report errors only through their result, so wrap every one in CUDA_CHECK.
#define CUDA_CHECK(call) exitOnCudaError((call), #call, __FILE__, __LINE__)

inline void exitOnCudaError(cudaError_t result, const char *call, const char *file, int line) {
    if (result != cudaSuccess) {
        std::fprintf(stderr, "%s:%d: error: %s failed: %s\n", file, line, call,
                     cudaGetErrorString(result));
        std::exit(EXIT_FAILURE);
    }
}
