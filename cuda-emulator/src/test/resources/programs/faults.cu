// One mistake for each argument. A comment that names it marks the line to be reported.
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <string>

__global__ void store(int *data, long index) {
    if (blockIdx.x == 2 && threadIdx.x == 5) {
        data[index] = 1; // host-pointer null-pointer far-past-end misaligned
    }
}

__global__ void add(int *data) {
    atomicAdd(data, 1); // atomic
}

__global__ void useShared(int *out, int index) {
    extern __shared__ int values[];
    values[index] = index; // shared
    __syncthreads();
    *out = values[0];
}

__device__ __noinline__ int recurse(int depth) { // recursion
    volatile int mine[8] = {depth};
    return depth == 0 ? 0 : recurse(depth - 1) + mine[depth % 8];
}

__global__ void overflow(int *out, int depth) {
    *out = recurse(depth);
}

__global__ void check(int limit) {
    assert(threadIdx.x < limit); // assert
}

__global__ void trap() {
    __trap(); // trap
}

__global__ void breakpoint() {
    __brkpt(); // breakpoint
}

__global__ void hang(int *out) {
    if (threadIdx.x < 16) {
        *out = __shfl_sync(~0u, 1, 0); // deadlock
    }
    __syncthreads(); // other-side
}

extern "C" int cublasCreate_v2(void **handle);

__global__ void signal() {
    asm volatile("fence.proxy.alias;"); // instruction
}

__global__ void greet() {
    printf("hello\n");
}

int main(int, char **argv) {
    std::string mistake = argv[1];
    int *device;
    cudaMalloc(&device, 400);
    if (mistake == "host-pointer") {
        store<<<4, 8>>>((int *)malloc(400), 0);
    } else if (mistake == "null-pointer") {
        store<<<4, 8>>>(nullptr, 3);
    } else if (mistake == "far-past-end") {
        store<<<4, 8>>>(device, 1 << 22);
    } else if (mistake == "misaligned") {
        store<<<4, 8>>>((int *)((char *)device + 2), 0);
    } else if (mistake == "atomic") {
        add<<<1, 1>>>(nullptr);
    } else if (mistake == "shared") {
        useShared<<<1, 1>>>(device, 5000);
    } else if (mistake == "recursion") {
        overflow<<<1, 1>>>(device, 1 << 24);
    } else if (mistake == "assert") {
        check<<<1, 4>>>(2);
    } else if (mistake == "trap") {
        trap<<<1, 1>>>();
    } else if (mistake == "breakpoint") {
        breakpoint<<<1, 1>>>();
    } else if (mistake == "deadlock") {
        hang<<<1, 32>>>(device);
    } else if (mistake == "instruction") {
        signal<<<1, 1>>>();
    } else if (mistake == "function") {
        cudaIpcMemHandle_t handle;
        cudaIpcGetMemHandle(&handle, device);
    } else if (mistake == "library") {
        void *handle;
        cublasCreate_v2(&handle);
    } else if (mistake == "device-pointer") {
        return *(volatile int *)device;
    } else if (mistake == "unchecked") {
        greet<<<1, 2000>>>();
        return 0;
    } else if (mistake == "no-wait") {
        greet<<<1, 1>>>();
        return 0;
    }
    printf("launch %d", cudaGetLastError());
    printf(", wait %d", cudaDeviceSynchronize());
    printf(", last %d", cudaGetLastError());
    printf(", again %d", cudaGetLastError());
    printf(", allocate %d", cudaMalloc(&device, 4));
    printf(", reset %d", cudaDeviceReset());
    printf(", allocate %d\n", cudaMalloc(&device, 4));
}
