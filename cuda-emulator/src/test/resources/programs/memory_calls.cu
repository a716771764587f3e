// Pools, registered host memory, and copies of boxes and arrays.
#include "show.cuh"

#include <cstdlib>
#include <sys/mman.h>
#include <vector>

__global__ void increment(int *values, int count) {
    for (int i = threadIdx.x; i < count; i += blockDim.x) {
        values[i]++;
    }
}

void showPool(const char *when, cudaMemPool_t pool) {
    unsigned long long used, high, reserved;
    cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &used);
    cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &high);
    cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReservedMemCurrent, &reserved);
    printf("%s: used %llu, at most %llu, reserved %llu\n", when, used, high, reserved);
}

void pools() {
    cudaMemPoolProps properties = {cudaMemAllocationTypePinned};
    properties.location.type = cudaMemLocationTypeDevice;
    cudaMemPool_t pool, standard;
    SHOW(cudaMemPoolCreate(&pool, &properties));
    void *first, *second;
    cudaMallocFromPoolAsync(&first, 1 << 20, pool, 0);
    cudaDeviceSetMemPool(0, pool);
    cudaMallocAsync(&second, 4 << 20, 0);
    showPool("allocated", pool);
    cudaFreeAsync(first, 0);
    cudaFreeAsync(second, 0);
    cudaDeviceSynchronize();
    showPool("freed", pool);
    unsigned long long keepAll = ~0ull;
    SHOW(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &keepAll));
    cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keepAll);
    cudaMallocAsync(&first, 1 << 20, 0);
    cudaFreeAsync(first, 0);
    cudaDeviceSynchronize();
    showPool("kept", pool);
    cudaMemPoolTrimTo(pool, 0);
    showPool("trimmed", pool);
    cudaMallocAsync(&second, 100, 0);
    SHOW(cudaMemPoolDestroy(pool));
    SHOW(cudaFree(second));
    cudaDeviceGetDefaultMemPool(&standard, 0);
    SHOW(cudaMemPoolDestroy(standard));
    cudaMalloc(&first, 100);
    SHOW(cudaFreeAsync(first, 0));
    // More in all than the device has.
    for (int round = 0; round < 200; round++) {
        MUST(cudaMallocAsync(&first, 1 << 28, 0));
        MUST(cudaFreeAsync(first, 0));
    }
}

void useRegistered(const char *kind, int *values, int count) {
    values[0] = values[count - 1] = 40;
    MUST(cudaHostRegister(values, count * sizeof(int), cudaHostRegisterMapped));
    int *onDevice;
    MUST(cudaHostGetDevicePointer(&onDevice, values, 0));
    values[0]++;
    increment<<<1, 64>>>(onDevice, count);
    MUST(cudaDeviceSynchronize());
    int seen = values[0];
    MUST(cudaHostUnregister(values));
    printf("%s: %d, then %d and %d\n", kind, seen, values[0], values[count - 1]);
}

void registering() {
    static int global[3000];
    int onStack[100] = {};
    std::vector<int> large(1 << 20), small(10), neighbour(10);
    void *shared = mmap(nullptr, 8192, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    useRegistered("static", global, 3000);
    useRegistered("stack", onStack, 100);
    useRegistered("large", large.data(), large.size());
    useRegistered("shared", static_cast<int *>(shared), 2048);

    SHOW(cudaHostRegister(small.data(), 40, cudaHostRegisterDefault));
    useRegistered("neighbour", neighbour.data(), 10);
    increment<<<1, 1>>>(small.data(), 10);
    SHOW(cudaHostRegister(small.data() + 1, 8, cudaHostRegisterDefault));
    cudaPointerAttributes attributes;
    cudaPointerGetAttributes(&attributes, small.data() + 2);
    unsigned flags;
    cudaHostGetFlags(&flags, small.data());
    cudaDeviceSynchronize();
    printf("type %d, flags %u, value %d\n", attributes.type, flags, small[9]);
    SHOW(cudaHostUnregister(small.data() + 1));
    SHOW(cudaHostUnregister(small.data()));
    SHOW(cudaHostUnregister(small.data()));
    SHOW(cudaHostRegister(small.data(), 0, cudaHostRegisterDefault));
    SHOW(cudaHostRegister(nullptr, 8, cudaHostRegisterDefault));
}

unsigned digest(const std::vector<short> &values) {
    unsigned sum = 0;
    for (short value : values) {
        sum = sum * 31 + value;
    }
    return sum;
}

void boxes() {
    std::vector<short> source(8 * 6 * 4), result(source.size());
    for (size_t i = 0; i < source.size(); i++) {
        source[i] = i;
    }
    cudaPitchedPtr device;
    cudaMalloc3D(&device, {16, 6, 4});
    cudaMemset3D(device, 1, {16, 6, 4});
    cudaMemset3D(device, 2, {4, 2, 3});
    cudaMemcpy3DParms in = {}, out = {};
    in.srcPtr = {source.data(), 16, 8, 6}, in.srcPos = {2, 1, 1};
    in.dstPtr = device, in.dstPos = {6, 2, 0};
    in.extent = {10, 4, 3}, in.kind = cudaMemcpyHostToDevice;
    out.srcPtr = device, out.dstPtr = {result.data(), 16, 8, 6};
    out.extent = {16, 6, 4}, out.kind = cudaMemcpyDefault;
    SHOW(cudaMemcpy3DAsync(&in, 0));
    cudaMemcpy3D(&out);
    printf("box %u\n", digest(result));
    in.extent.width = 18;
    SHOW(cudaMemcpy3D(&in));

    cudaChannelFormatDesc format = cudaCreateChannelDesc<short>();
    cudaArray_t volume, plane, twin;
    cudaMalloc3DArray(&volume, &format, {8, 6, 4});
    cudaMemcpy3DParms load = {};
    load.srcPtr = device, load.dstArray = volume;
    load.extent = {8, 6, 4}, load.kind = cudaMemcpyDeviceToDevice;
    SHOW(cudaMemcpy3D(&load));
    load.dstPos = {1, 0, 0};
    SHOW(cudaMemcpy3D(&load));
    out.srcPtr = {}, out.srcArray = volume, out.srcPos = {3, 1, 2}, out.extent = {5, 5, 2};
    cudaMemcpy3D(&out);
    printf("volume %u\n", digest(result));

    cudaMallocArray(&plane, &format, 8, 24);
    cudaMallocArray(&twin, &format, 8, 24);
    cudaMemcpy2DToArray(twin, 0, 0, result.data(), 16, 16, 24, cudaMemcpyHostToDevice);
    SHOW(cudaMemcpyToArray(plane, 0, 0, source.data(), 384, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpyToArray(plane, 6, 2, source.data(), 50, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpyToArray(plane, 6, 23, source.data(), 50, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2DArrayToArray(twin, 2, 3, plane, 4, 1, 12, 9));
    SHOW(cudaMemcpy2DFromArray(result.data(), 16, twin, 0, 0, 16, 24, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy2DFromArray(result.data(), 16, twin, 0, 1, 16, 24, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy2DFromArray(result.data(), 16, twin, 0, 0, 16, 24, cudaMemcpyHostToDevice));
    printf("plane %u\n", digest(result));
}

int main() {
    pools();
    registering();
    boxes();
    SHOW(cudaDeviceEnablePeerAccess(0, 0));
    SHOW(cudaDeviceSetLimit(cudaLimitDevRuntimePendingLaunchCount, 4096));
    SHOW(cudaDeviceSynchronize());
}
