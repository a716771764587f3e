// What the runtime API says about device 0, under the labels of the GPU Properties window.
#include <cstdio>

static int attribute(cudaDeviceAttr which) {
    int value = -1;
    cudaDeviceGetAttribute(&value, which, 0);
    return value;
}

static void flag(const char *label, int value) { printf("%s=%s\n", label, value ? "Yes" : "No"); }
static void bytes(const char *label, size_t value) { printf("%s=%zu bytes\n", label, value); }
static void count(const char *label, int value) { printf("%s=%d\n", label, value); }

int main() {
    cudaDeviceProp p;
    int driver, runtime;
    size_t available, total;
    if (cudaGetDeviceProperties(&p, 0) != cudaSuccess) return 1;
    cudaDriverGetVersion(&driver);
    cudaRuntimeGetVersion(&runtime);
    cudaMemGetInfo(&available, &total);

    printf("Name=%s\n", p.name);
    printf("Compute capability=%d.%d\n", p.major, p.minor);
    printf("CUDA driver version=%d.%d\n", driver / 1000, driver % 1000 / 10);
    printf("CUDA runtime version=%d.%d\n", runtime / 1000, runtime % 1000 / 10);
    count("Multiprocessors", p.multiProcessorCount);
    printf("Maximum clock rate=%d MHz\n", attribute(cudaDevAttrClockRate) / 1000);
    count("Warp size", p.warpSize);
    count("Registers per block", p.regsPerBlock);
    count("Registers per multiprocessor", p.regsPerMultiprocessor);
    bytes("Global memory", p.totalGlobalMem);
    bytes("Free memory", available);
    printf("Memory clock rate=%d MHz\n", attribute(cudaDevAttrMemoryClockRate) / 1000);
    printf("Memory bus width=%d bits\n", p.memoryBusWidth);
    bytes("L2 cache", p.l2CacheSize);
    bytes("Constant memory", p.totalConstMem);
    bytes("Shared memory per block", p.sharedMemPerBlock);
    bytes("Shared memory per block, on request", p.sharedMemPerBlockOptin);
    bytes("Shared memory per multiprocessor", p.sharedMemPerMultiprocessor);
    bytes("Maximum memory pitch", p.memPitch);
    bytes("Texture alignment", p.textureAlignment);
    flag("ECC enabled", p.ECCEnabled);
    count("Threads per block", p.maxThreadsPerBlock);
    printf("Block size (x, y, z)=(%d, %d, %d)\n", p.maxThreadsDim[0], p.maxThreadsDim[1], p.maxThreadsDim[2]);
    printf("Grid size (x, y, z)=(%d, %d, %d)\n", p.maxGridSize[0], p.maxGridSize[1], p.maxGridSize[2]);
    count("Threads per multiprocessor", p.maxThreadsPerMultiProcessor);
    count("Blocks per multiprocessor", p.maxBlocksPerMultiProcessor);
    flag("Time limit on kernels", attribute(cudaDevAttrKernelExecTimeout));
    flag("Concurrent copy and kernel execution", attribute(cudaDevAttrGpuOverlap));
    count("Copy engines", p.asyncEngineCount);
    flag("Concurrent kernels", p.concurrentKernels);
    flag("Integrated, sharing host memory", p.integrated);
    flag("Maps page-locked host memory", p.canMapHostMemory);
    flag("Unified addressing", p.unifiedAddressing);
    flag("Managed memory", p.managedMemory);
    flag("Compute preemption", p.computePreemptionSupported);
    flag("Cooperative launch", p.cooperativeLaunch);
    count("Maximum texture 1D width", p.maxTexture1D);
    count("Maximum texture 2D height", p.maxTexture2D[1]);
    count("Maximum texture 3D depth", p.maxTexture3D[2]);
    count("Maximum texture 2D layered layers", p.maxTexture2DLayered[2]);
    flag("TCC driver", p.tccDriver);
}
