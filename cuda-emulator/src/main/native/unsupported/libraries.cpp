// NVIDIA's libraries carry machine code and need the real driver. Each one's first call ends here.

namespace cudabeans {
[[noreturn]] void refuseLibrary(const char *library, const char *function);
}

#define CB_ENTRANCE(library, name)                                                                 \
    extern "C" void name() {                                                                       \
        cudabeans::refuseLibrary(#library, #name);                                                 \
    }

CB_ENTRANCE(cuBLAS, cublasCreate_v2)
CB_ENTRANCE(cuBLAS, cublasInit)
CB_ENTRANCE(cuBLAS, cublasLtCreate)
CB_ENTRANCE(cuBLAS, cublasXtCreate)
CB_ENTRANCE(cuDNN, cudnnCreate)
CB_ENTRANCE(cuFFT, cufftCreate)
CB_ENTRANCE(cuFFT, cufftPlan1d)
CB_ENTRANCE(cuFFT, cufftPlan2d)
CB_ENTRANCE(cuFFT, cufftPlan3d)
CB_ENTRANCE(cuFFT, cufftPlanMany)
CB_ENTRANCE(cuRAND, curandCreateGenerator)
CB_ENTRANCE(cuSOLVER, cusolverDnCreate)
CB_ENTRANCE(cuSOLVER, cusolverSpCreate)
CB_ENTRANCE(cuSPARSE, cusparseCreate)
CB_ENTRANCE(cuTENSOR, cutensorCreate)
