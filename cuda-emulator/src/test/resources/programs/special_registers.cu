// Special registers. Those whose values differ between devices are checked for what must hold.
#include <cstdio>

#define READ(name)                                                                                 \
    [] {                                                                                           \
        unsigned value;                                                                            \
        asm volatile("mov.u32 %0, %%" name ";" : "=r"(value));                                     \
        return value;                                                                              \
    }()

#define READ_WIDE(name)                                                                            \
    [] {                                                                                           \
        unsigned long long value;                                                                  \
        asm volatile("mov.u64 %0, %%" name ";" : "=l"(value));                                     \
        return value;                                                                              \
    }()

__device__ unsigned long long firstGrid;

__global__ void earlier() {
    firstGrid = READ_WIDE("gridid");
}

__global__ void show() {
    __shared__ volatile int fixed[64];
    fixed[threadIdx.x] = 0;
    if (blockIdx.x + blockIdx.y + blockIdx.z != 6 || threadIdx.x + threadIdx.y + threadIdx.z != 9) {
        return;
    }
    printf("thread %u %u %u of %u %u %u\n", READ("tid.x"), READ("tid.y"), READ("tid.z"),
           READ("ntid.x"), READ("ntid.y"), READ("ntid.z"));
    printf("block %u %u %u of %u %u %u\n", READ("ctaid.x"), READ("ctaid.y"), READ("ctaid.z"),
           READ("nctaid.x"), READ("nctaid.y"), READ("nctaid.z"));
    printf("lane %u: %x %x %x %x %x\n", READ("laneid"), READ("lanemask_eq"), READ("lanemask_lt"),
           READ("lanemask_le"), READ("lanemask_gt"), READ("lanemask_ge"));
    printf("warp %d of %u, processor %d, later grid %d\n", READ("warpid") < READ("nwarpid"),
           READ("nwarpid"), READ("smid") < READ("nsmid"), READ_WIDE("gridid") > firstGrid);
    printf("shared %u, in all at least that: %d\n", READ("dynamic_smem_size"),
           READ("total_smem_size") >= 512);
    printf("reserved in order: %d\n",
           READ("reserved_smem_offset_begin") <= READ("reserved_smem_offset_end") &&
               READ("reserved_smem_offset_0") < READ("reserved_smem_offset_cap") &&
               READ("reserved_smem_offset_1") < READ("reserved_smem_offset_cap"));
    printf("not cooperative: %u %u\n", READ("envreg1"), READ("envreg2"));

    unsigned long long clock = READ_WIDE("clock64"), timer = READ_WIDE("globaltimer");
    while (READ_WIDE("globaltimer") == timer) {
    }
    printf("clock %d %d %d\n", READ_WIDE("clock64") > clock, READ("clock") != unsigned(clock),
           READ("clock_hi") - unsigned(clock >> 32) <= 1);
    printf("timer %d %d\n", READ("globaltimer_lo") != unsigned(timer),
           READ("globaltimer_hi") - unsigned(timer >> 32) <= 1);
}

int main() {
    earlier<<<1, 1>>>();
    show<<<dim3(2, 3, 4), dim3(5, 4, 3), 256>>>();
    return cudaDeviceSynchronize();
}
