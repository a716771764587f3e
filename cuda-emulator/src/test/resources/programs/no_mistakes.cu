// Right programs that a careless checker would accuse.
#include <cooperative_groups.h>
#include <cstdio>
#include <vector>

namespace groups = cooperative_groups;

__managed__ int managed;
__device__ unsigned finished;
__device__ int lock, guarded;

struct Padded {
    char tag;
    double value;
    short count;
};

struct LargePadded {
    char tag;
    double values[30];
};

__global__ void makesStructs(Padded *small, LargePadded *large) {
    small[threadIdx.x].tag = large[threadIdx.x].tag = 1;
    small[threadIdx.x].value = 2;
    small[threadIdx.x].count = 3;
    for (double &value : large[threadIdx.x].values) {
        value = 4;
    }
}

__global__ void copiesStructs(Padded *small, LargePadded *large) {
    __shared__ Padded tile[8];
    tile[threadIdx.x] = small[threadIdx.x];
    __syncthreads();
    small[8 + threadIdx.x] = tile[7 - threadIdx.x];
    large[8 + threadIdx.x] = large[threadIdx.x];
}

__global__ void storesOneValue(int *data, int value) {
    __shared__ int same;
    same = value;
    data[0] = 1;
    data[1 + blockIdx.x * blockDim.x + threadIdx.x] = same;
}

__global__ void ownBytes(char *bytes) {
    bytes[threadIdx.x] += 1;
}

__global__ void lastBlockSums(int *data) {
    __shared__ bool isLast;
    data[blockIdx.x * blockDim.x + threadIdx.x] = 1;
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) {
        isLast = atomicInc(&finished, gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    if (isLast) {
        atomicAdd(&managed, data[threadIdx.x]);
        finished = 0;
    }
}

__global__ void locks(bool plainUnlock) {
    while (atomicCAS(&lock, 0, 1) != 0) {
    }
    __threadfence();
    guarded++;
    __threadfence();
    if (plainUnlock) {
        lock = 0;
    } else {
        atomicExch(&lock, 0);
    }
}

__global__ void passesFlag(int *data, volatile int *flag) {
    if (blockIdx.x == 1) {
        data[0] = 42;
        __threadfence();
        *flag = 1;
    } else {
        while (*flag == 0) {
        }
        data[1] = data[0];
    }
}

__global__ void maximumByExchange(int *maximum) {
    int old = *maximum, assumed;
    do {
        assumed = old;
        old = atomicCAS(maximum, assumed, max(assumed, (int)threadIdx.x));
    } while (old != assumed);
}

__global__ void warpsMeet(int *data) {
    __shared__ int tile[64];
    int t = threadIdx.x;
    tile[t] = t;
    __syncwarp();
    int other = tile[t ^ 31];
    __syncwarp();
    tile[t] = other;
    groups::tiled_partition<4>(groups::this_thread_block()).sync();
    data[t] = tile[t ^ 3];
}

__global__ void volatileReduction(int *data) {
    __shared__ volatile int tile[64];
    tile[threadIdx.x] = 1;
    __syncthreads();
    for (int stride = 32; stride > 0 && threadIdx.x < 32; stride /= 2) {
        tile[threadIdx.x] += tile[threadIdx.x + stride];
    }
    data[threadIdx.x] = tile[threadIdx.x];
}

__global__ void someLeaveEarly(int *data) {
    __shared__ int tile[64];
    tile[threadIdx.x] = 1;
    if (threadIdx.x >= 40) {
        return;
    }
    __syncthreads();
    data[threadIdx.x] = tile[63 - threadIdx.x];
}

__global__ void wholeGridMeets(int *data) {
    groups::grid_group grid = groups::this_grid();
    data[grid.thread_rank()] = 1;
    grid.sync();
    data[128 + grid.thread_rank()] = data[127 - grid.thread_rank()];
}

struct FreedAfterMain {
    int *data = nullptr;
    ~FreedAfterMain() {
        cudaFree(data);
    }
} late;

// The graph outlives main, and has freed all that it allocated.
void graphFreesItsMemory() {
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    int *scratch;
    cudaStreamCreate(&stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaMallocAsync(&scratch, 64, stream);
    storesOneValue<<<1, 1, 0, stream>>>(scratch, 7);
    cudaFreeAsync(scratch, stream);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&executable, graph);
    cudaGraphLaunch(executable, stream);
    cudaStreamSynchronize(stream);
}

int main() {
    int *data;
    Padded *small;
    LargePadded *large;
    cudaMalloc(&data, 1024 * sizeof *data);
    cudaMalloc(&small, 16 * sizeof *small);
    cudaMalloc(&large, 16 * sizeof *large);
    cudaMalloc(&late.data, 4);
    cudaMemset(late.data, 0, 4);

    makesStructs<<<1, 8>>>(small, large);
    copiesStructs<<<1, 8>>>(small, large);
    storesOneValue<<<4, 64>>>(data, 7);
    ownBytes<<<1, 64>>>((char *)data);
    lastBlockSums<<<4, 64>>>(data);
    locks<<<3, 40>>>(false);
    locks<<<3, 40>>>(true);
    passesFlag<<<2, 1>>>(data, late.data);
    maximumByExchange<<<2, 64>>>(data);
    warpsMeet<<<1, 64>>>(data);
    volatileReduction<<<1, 64>>>(data);
    someLeaveEarly<<<1, 64>>>(data);
    graphFreesItsMemory();
    void *arguments[] = {&data};
    cudaLaunchCooperativeKernel((void *)wholeGridMeets, 2, 64, arguments);

    std::vector<int> partlyWritten(1024);
    cudaMemcpy(partlyWritten.data(), data, 1024 * sizeof *data, cudaMemcpyDeviceToHost);
    printf("%s %d\n", cudaGetErrorName(cudaGetLastError()), managed);
    cudaFree(data);
    cudaFree(small);
    cudaFree(large);
}
