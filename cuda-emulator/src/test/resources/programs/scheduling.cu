// Threads that wait for each other in every way but a plain barrier.
#include <cstdio>

__device__ int lock, counter, flags[64], totals[64], tickets;

__global__ void spinLock() {
    while (atomicCAS(&lock, 0, 1) != 0) {
    }
    __threadfence();
    *(volatile int *)&counter = *(volatile int *)&counter + 1;
    __threadfence();
    atomicExch(&lock, 0);
}

// The first warp waits for the last, and only one of its lanes does the polling.
__global__ void waitForLaterWarp(int *out) {
    __shared__ volatile int ready;
    ready = 0;
    __syncthreads();
    if (threadIdx.x < 32) {
        int seen = 0;
        while (seen == 0) {
            seen = __shfl_sync(~0u, threadIdx.x == 0 ? ready : 0, 0);
        }
        out[threadIdx.x] = seen;
    } else if (threadIdx.x == blockDim.x - 1) {
        ready = 7;
    }
}

__global__ void lookBack(int *out) {
    if (threadIdx.x == 0) {
        int turn = atomicAdd(&tickets, 1);
        while (turn > 0 && atomicAdd(&flags[turn - 1], 0) == 0) {
        }
        __threadfence();
        out[turn] = totals[turn] = turn + (turn > 0 ? *(volatile int *)&totals[turn - 1] : 0);
        __threadfence();
        atomicExch(&flags[turn], 1);
    }
}

// Older textbooks leave the last warp of a reduction to run in step.
__global__ void warpInStep(int *out) {
    __shared__ volatile int sums[64];
    int t = threadIdx.x;
    sums[t] = t * t;
    __syncthreads();
    if (t < 32) {
        for (int step = 32; step > 0; step /= 2) {
            sums[t] += sums[t + step];
        }
    }
    if (t == 0) {
        out[0] = sums[0];
    }
}

__global__ void earlyExits(int *out) {
    if (threadIdx.x % 3 == 0 || threadIdx.x >= 70) {
        return;
    }
    int count = __syncthreads_count(threadIdx.x % 2);
    int all = __syncthreads_and(threadIdx.x % 3);
    out[threadIdx.x] = count * 1000 + all * 100 + __popc(__ballot_sync(~0u, 1));
}

__global__ void producerAndConsumer(int *out) {
    __shared__ int box[32];
    for (int round = 0; round < 4; round++) {
        if (threadIdx.x < 32) {
            box[threadIdx.x] = threadIdx.x + round;
            asm volatile("bar.arrive 1, 64; bar.sync 2, 64;" ::: "memory");
        } else if (threadIdx.x < 64) {
            asm volatile("bar.sync 1, 64;" ::: "memory");
            out[round * 32 + threadIdx.x - 32] = box[63 - threadIdx.x];
            asm volatile("bar.arrive 2, 64;" ::: "memory");
        }
    }
}

__global__ void halvesOfAWarp(int *out) {
    unsigned mask = threadIdx.x < 16 ? 0x0000ffff : 0xffff0000;
    int value = threadIdx.x;
    for (int round = 0; round < (threadIdx.x < 16 ? 2 : 5); round++) {
        value += __shfl_xor_sync(mask, value, round + 1, 16);
    }
    __syncwarp();
    out[threadIdx.x] = value + __shfl_up_sync(~0u, value, 3, 8);
    if (threadIdx.x % 4 == 1) {
        out[32 + threadIdx.x] = __activemask();
    }
}

__device__ __noinline__ int descend(int depth) {
    volatile int mine[4] = {depth, 1, 2, 3};
    __syncthreads();
    if (depth == 0 && threadIdx.x % 2 == 0) {
        asm volatile("exit;");
    }
    return depth == 0 ? threadIdx.x : descend(depth - 1) + mine[threadIdx.x % 4];
}

__global__ void barriersInCalls(int *out) {
    out[threadIdx.x] = descend(5);
}

constexpr int SLOTS = 128;

static void show(const char *name, int *out) {
    cudaError_t error = cudaDeviceSynchronize();
    unsigned hash = 0;
    for (int i = 0; i < SLOTS; i++) {
        hash = hash * 31 + out[i];
    }
    printf("%-22s %s %d %d %08x\n", name, cudaGetErrorName(error), out[0], out[1], hash);
    cudaMemset(out, 0, SLOTS * sizeof(int));
}

int main() {
    int *out;
    cudaMallocManaged(&out, SLOTS * sizeof(int));
    cudaMemset(out, 0, SLOTS * sizeof(int));
    spinLock<<<6, 96>>>();
    cudaMemcpyFromSymbol(out, counter, sizeof(int), 0, cudaMemcpyDefault);
    show("spin lock", out);
    waitForLaterWarp<<<1, 128>>>(out);
    show("wait for a later warp", out);
    lookBack<<<64, 32>>>(out);
    show("look back", out);
    warpInStep<<<1, 64>>>(out);
    show("warp in step", out);
    earlyExits<<<1, 128>>>(out);
    show("early exits", out);
    producerAndConsumer<<<1, 96>>>(out);
    show("producer and consumer", out);
    halvesOfAWarp<<<1, 32>>>(out);
    show("halves of a warp", out);
    barriersInCalls<<<1, 100>>>(out);
    show("barriers in calls", out);
}
