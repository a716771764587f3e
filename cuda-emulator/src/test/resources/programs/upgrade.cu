// Runs one launch until its blocks have changed executors. Only threads give way at every volatile
// access, and so let a later warp's store come between an earlier warp's store and load.
#include <cstdio>
#include <unistd.h>

__global__ void watch(volatile int *onThreads, volatile int *onWarps, unsigned long long *fresh) {
    __shared__ volatile int last;
    *fresh = FRESH;
    last = threadIdx.x / 32;
    int seen = last;
    if (threadIdx.x == 0) {
        *(seen == 0 ? onWarps : onThreads) = 1;
    }
}

int main() {
    int *flags;
    cudaMallocHost(&flags, 16);
    flags[0] = flags[1] = 0;
    watch<<<dim3(1 << 30, 1000), 64>>>(flags, flags + 1, (unsigned long long *)(flags + 2));
    while (((volatile int *)flags)[1] == 0) {
        usleep(10000);
    }
    printf("changed within a launch: %d\n", flags[0]);
    fflush(stdout);
    _exit(0);
}
