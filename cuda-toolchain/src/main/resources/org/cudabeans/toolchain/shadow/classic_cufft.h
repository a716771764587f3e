// The classic SDK includes cufft.h everywhere, only for its result codes. Where cuFFT is not
// installed this supplies them, and a program that calls cuFFT still fails to build.
#pragma once

#if __has_include_next(<cufft.h>)
#include_next <cufft.h>
#else
typedef enum cufftResult_t {
    CUFFT_SUCCESS,
    CUFFT_INVALID_PLAN,
    CUFFT_ALLOC_FAILED,
    CUFFT_INVALID_TYPE,
    CUFFT_INVALID_VALUE,
    CUFFT_INTERNAL_ERROR,
    CUFFT_EXEC_FAILED,
    CUFFT_SETUP_FAILED,
    CUFFT_INVALID_SIZE,
    CUFFT_UNALIGNED_DATA
} cufftResult;
#endif
