// The argument names one mistake. "NAME: KIND" marks the lines at which it may be reported.
#include <cstdio>
#include <string>

__device__ int table[10];
__constant__ int weights[4];

__global__ void beforeStart(int *data) {
    data[(int)threadIdx.x - 1] = 1; // before-start: out-of-bounds
}

__global__ void fill(char *bytes) {
    bytes[threadIdx.x] = 1; // one-byte: out-of-bounds; null: out-of-bounds
}

__global__ void straddle(int *words) {
    words[threadIdx.x] = 1; // straddle: out-of-bounds
}

__global__ void sharedArrays(int *data) {
    __shared__ int first[63], second[64];
    first[threadIdx.x] = 1; // shared: out-of-bounds
    second[threadIdx.x] = 2;
    __syncthreads();
    data[threadIdx.x] = first[threadIdx.x / 2] + second[63 - threadIdx.x];
}

__global__ void dynamicShared(int *data) {
    extern __shared__ int tile[];
    tile[threadIdx.x] = 1; // dynamic-shared: out-of-bounds
    __syncthreads();
    data[threadIdx.x] = tile[0];
}

__global__ void localArrays(int *data, int last) {
    int first[6], second[6];
    for (int i = 0; i < 6; i++) {
        first[i] = second[5 - i] = data[i];
    }
    first[last] = 7; // local: out-of-bounds
    data[8 + threadIdx.x] = first[data[0]] + second[data[1]];
}

__noinline__ __device__ int lookUp(const int *array, int index) {
    return array[index]; // local-in-callee: out-of-bounds
}

__global__ void passesLocal(int *data, int index) {
    int array[4] = {data[0], data[1], data[2], data[3]};
    data[4] = lookUp(array, index);
}

__global__ void variables(int *data, int inTable, int inWeights) {
    table[inTable] = 1;           // variable: out-of-bounds
    data[0] = weights[inWeights]; // constant: out-of-bounds
}

__global__ void deviceHeap(int *data, int index, bool freeEarly, bool freeAtAll) {
    int *block = (int *)malloc(3 * sizeof(int)); // heap-leak: leak
    if (freeEarly) {
        free(block);
    }
    *(volatile int *)&block[index] = 5; // heap: out-of-bounds; heap-freed: use-after-free
    if (freeAtAll && !freeEarly) {
        free(block);
    }
}

__global__ void inLibrary(int *data) {
    atomicAdd(data + 64, 1); // in-library: out-of-bounds
}

__global__ void misalignedShared(int *data, int offset) {
    __shared__ __align__(4) char bytes[16];
    *(int *)(bytes + offset) = 1; // misaligned-shared: misaligned
    __syncthreads();
    data[0] = *(int *)(bytes + offset / 4 * 4);
}

__global__ void count(int *total) {
    *total += 1; // in-warp: race; between-blocks: race
}

__global__ void lastOneWins(int *data) {
    data[0] = blockIdx.x; // two-values: race
}

__global__ void neighbourBlock(int *data) {
    data[blockIdx.x] = 5; // barrier-between-blocks: race
    __syncthreads();
    data[8 + blockIdx.x] = data[0]; // barrier-between-blocks: race
}

__global__ void wrongBarrier(int *data, bool fence) {
    __shared__ int tile[64];
    tile[threadIdx.x] = 1; // syncwarp: race; fence: race
    if (fence) {
        __threadfence_block();
    } else {
        __syncwarp();
    }
    data[threadIdx.x] = threadIdx.x < 32 ? 0 : tile[threadIdx.x - 32]; // syncwarp: race; fence: race
}

__global__ void reusesTooSoon(int *data, int rounds) {
    __shared__ int tile[64];
    for (int round = 0; round < rounds; round++) {
        tile[threadIdx.x] = round; // second-barrier: race
        __syncthreads();
        data[threadIdx.x] += tile[63 - threadIdx.x]; // second-barrier: race
    }
}

__global__ void clearsLate(int *data) {
    __shared__ int total;
    if (threadIdx.x == 0) {
        total = 0; // clear-and-add: race
    }
    atomicAdd(&total, 1); // clear-and-add: race
    __syncthreads();
    data[threadIdx.x] = total;
}

__global__ void readsSumEarly(int *data) {
    atomicAdd(data, 1);              // early-total: race
    data[1 + threadIdx.x] = data[0]; // early-total: race
}

__global__ void shiftsBytes(char *bytes) {
    bytes[threadIdx.x] = bytes[threadIdx.x + 1] + 1; // bytes: race
}

__global__ void missesOneCell(int *data) {
    __shared__ int tile[64];
    if (threadIdx.x < 63) {
        tile[threadIdx.x] = 1;
    }
    __syncthreads();
    data[threadIdx.x] = tile[63 - threadIdx.x]; // unwritten-shared: uninitialized
}

__global__ void onlyFirstBlockWrites(int *data) {
    __shared__ int value;
    if (blockIdx.x == 0) {
        value = data[9];
    }
    __syncthreads();
    data[blockIdx.x] = value + 1; // left-over-shared: uninitialized
}

__global__ void addsAtomically(int *total) {
    atomicAdd(total, 1); // unset-total: uninitialized; copied-blank: uninitialized
}

__global__ void twoBarriers(int *data) {
    if (threadIdx.x < 32) {
        data[threadIdx.x] = 1;
        __syncthreads(); // two-barriers: barrier-divergence
        data[threadIdx.x] += 2;
    } else {
        __syncthreads(); // two-barriers: barrier-divergence
        data[threadIdx.x] = 3;
    }
}

__global__ void notInMask(int *data) {
    data[threadIdx.x] = __shfl_sync(0xffff, threadIdx.x, 0); // not-in-mask: barrier-divergence
}

__global__ void maskTooWide(int *data) {
    if (threadIdx.x < 16) {
        data[threadIdx.x] = __shfl_sync(~0u, threadIdx.x, 0); // wide-mask: barrier-divergence
    }
    __syncthreads();
    data[32 + threadIdx.x] = 1;
}

__global__ void onStack(int *value) {
    *value = 1; // stack: host-pointer; freed-in-stream: use-after-free
}

int main(int, char **argv) {
    std::string name = argv[1];
    int *data, *blank, *more, host[64] = {};
    char *five;
    cudaMalloc(&data, sizeof host);
    cudaMalloc(&blank, sizeof host);
    cudaMalloc(&five, 5);
    cudaMemset(data, 0, sizeof host);
    if (name == "before-start") beforeStart<<<1, 4>>>(data);
    if (name == "one-byte") fill<<<1, 6>>>(five);
    if (name == "null") fill<<<1, 6>>>(nullptr);
    if (name == "straddle") straddle<<<1, 2>>>((int *)five);
    if (name == "shared") sharedArrays<<<1, 64>>>(data);
    if (name == "dynamic-shared") dynamicShared<<<1, 64, 64>>>(data);
    if (name == "local") localArrays<<<1, 1>>>(data, 6);
    if (name == "local-in-callee") passesLocal<<<1, 1>>>(data, 4);
    if (name == "variable") variables<<<1, 1>>>(data, 10, 0);
    if (name == "constant") variables<<<1, 1>>>(data, 0, 4);
    if (name == "heap") deviceHeap<<<1, 2>>>(data, 3, false, true);
    if (name == "heap-freed") deviceHeap<<<1, 2>>>(data, 0, true, true);
    if (name == "heap-leak") deviceHeap<<<1, 2>>>(data, 0, false, false);
    if (name == "in-library") inLibrary<<<100, 100>>>(data);
    if (name == "misaligned-shared") misalignedShared<<<1, 1>>>(data, 2);
    if (name == "in-warp") count<<<1, 2>>>(data);
    if (name == "between-blocks") count<<<2, 1>>>(data);
    if (name == "two-values") lastOneWins<<<2, 1>>>(data);
    if (name == "barrier-between-blocks") neighbourBlock<<<2, 1>>>(data);
    if (name == "syncwarp" || name == "fence") wrongBarrier<<<1, 64>>>(data, name == "fence");
    if (name == "second-barrier") reusesTooSoon<<<1, 64>>>(data, 2);
    if (name == "clear-and-add") clearsLate<<<1, 64>>>(data);
    if (name == "early-total") readsSumEarly<<<1, 32>>>(data);
    if (name == "bytes") shiftsBytes<<<1, 8>>>((char *)data);
    if (name == "unwritten-shared") missesOneCell<<<1, 64>>>(data);
    if (name == "left-over-shared") onlyFirstBlockWrites<<<2, 1>>>(data);
    if (name == "unset-total") addsAtomically<<<1, 1>>>(blank);
    if (name == "two-barriers") twoBarriers<<<1, 64>>>(data);
    if (name == "not-in-mask") notInMask<<<1, 32>>>(data);
    if (name == "wide-mask") maskTooWide<<<1, 32>>>(data);
    if (name == "stack") onStack<<<1, 1>>>(host);
    if (name == "copied-blank") {
        cudaMalloc(&more, sizeof host);
        cudaMemcpy(more, blank, sizeof host, cudaMemcpyDeviceToDevice);
        addsAtomically<<<1, 1>>>(more);
        cudaFree(more);
    }
    if (name == "freed-in-stream") {
        cudaMallocAsync(&more, 4, 0);
        cudaFreeAsync(more, 0);
        cudaDeviceSynchronize();
        onStack<<<1, 1>>>(more);
    }
    if (name == "fetch-blank") {
        cudaMemcpy(host, blank, sizeof host, cudaMemcpyDeviceToHost); // fetch-blank: uninitialized
    }
    if (name == "host-reads") {
        printf("%d\n", data[3]); // host-reads: device-pointer
    }
    if (name == "host-library") {
        puts(five); // host-library: device-pointer
    }
    if (name == "pool-leak") cudaMallocAsync(&more, 4, 0); // pool-leak: leak
    for (int i = 0; name == "managed-leak" && i < 3; i++) {
        cudaMallocManaged(&more, 100); // managed-leak: leak
    }
    cudaDeviceSynchronize();
    cudaFree(data);
    cudaFree(blank);
    cudaFree(five);
}
