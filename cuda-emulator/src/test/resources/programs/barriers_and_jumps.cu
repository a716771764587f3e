// The forms of barriers and jumps that nvcc seldom emits by itself.
#include <cstdio>
#include <initializer_list>

constexpr int THREADS = 96;

// The first two warps vote at barrier 1 and the last at barrier 2, or else all at barrier 3.
#define COUNT(opcode, operands, vote)                                                              \
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %3, 0;" opcode ".u32 %0, " operands "; }"         \
                 : "=r"(result)                                                                    \
                 : "r"(number), "r"(members), "r"(unsigned(vote))                                  \
                 : "memory");                                                                      \
    *out++ = result
#define DECIDE(opcode, operands, vote)                                                             \
    asm volatile("{ .reg .pred p, q; setp.ne.u32 p, %3, 0;" opcode ".pred q, " operands            \
                 "; selp.u32 %0, 1, 0, q; }"                                                       \
                 : "=r"(result)                                                                    \
                 : "r"(number), "r"(members), "r"(unsigned(vote))                                  \
                 : "memory");                                                                      \
    *out++ = result
#define VOTES(opcode, operands)                                                                    \
    COUNT(opcode ".red.popc", operands ", p", t % 3 == 0);                                         \
    COUNT(opcode ".red.popc", operands ", !p", t % 5 == 0);                                        \
    DECIDE(opcode ".red.or", operands ", p", t == 70);                                             \
    DECIDE(opcode ".red.or", operands ", !p", t < THREADS);                                        \
    DECIDE(opcode ".red.and", operands ", p", t != 40);                                            \
    DECIDE(opcode ".red.and", operands ", !p", t >= THREADS)
constexpr int RESULTS = 12;

template <bool WHOLE_BLOCK> __global__ void votes(unsigned *out) {
    unsigned t = threadIdx.x, number = t < 64 ? 1 : 2, members = t < 64 ? 64 : 32, result;
    out += t * RESULTS;
    if (WHOLE_BLOCK) {
        VOTES("bar", "3");
        VOTES("barrier", "3");
    } else {
        VOTES("bar", "%1, %2");
        VOTES("barrier.cta", "%1, %2");
    }
}

__global__ void handOver(unsigned *out) {
    __shared__ unsigned box[32];
    unsigned t = threadIdx.x;
    for (int round = 0; round < RESULTS; round++) {
        if (t >= 64) {
            box[t - 64] = t * round;
            asm volatile("barrier.arrive 1, 64; barrier.sync 2, 64;" ::: "memory");
        } else if (t < 32) {
            asm volatile("barrier.cta.sync.aligned 1, 64;" ::: "memory");
            out[t * RESULTS + round] = box[31 - t];
            asm volatile("barrier.cta.arrive.aligned 2, 64;" ::: "memory");
        }
    }
}

__global__ void jumpTable(unsigned *out) {
    unsigned value = threadIdx.x;
    for (int round = 0; round < RESULTS; round++) {
        asm volatile("{ targets: .branchtargets twice, more, done, twice;\n"
                     "brx.idx %1, targets;\n"
                     "twice: shl.b32 %0, %0, 1; bra done;\n"
                     "more: add.u32 %0, %0, 7;\n"
                     "done: }"
                     : "+r"(value)
                     : "r"((value / 2 + round) % 4));
        out[threadIdx.x * RESULTS + round] = value;
    }
}

// It copies what the kernel before it left.
__global__ void wholeCopies(unsigned *out) {
    __shared__ __align__(16) unsigned cells[THREADS][4];
    unsigned to = __cvta_generic_to_shared(cells[threadIdx.x]);
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16; cp.async.wait_all;" ::"r"(to),
                 "l"(__cvta_generic_to_global(out + threadIdx.x * RESULTS + 8))
                 : "memory");
    __syncthreads();
    for (int i = 0; i < 4; i++) {
        out[threadIdx.x * RESULTS + i] = cells[THREADS - 1 - threadIdx.x][i];
    }
}

static void show(const char *name, void (*kernel)(unsigned *), unsigned *out) {
    kernel<<<1, THREADS>>>(out);
    printf("%s: %s\n", name, cudaGetErrorName(cudaDeviceSynchronize()));
    for (int thread : {0, 31, 40, 70, 95}) {
        for (int i = 0; i < RESULTS; i++) {
            printf(" %u", out[thread * RESULTS + i]);
        }
        puts("");
    }
}

int main() {
    unsigned *out;
    cudaMallocManaged(&out, THREADS * RESULTS * sizeof *out);
    show("votes of the block", votes<true>, out);
    show("votes of some warps", votes<false>, out);
    show("handing over", handOver, out);
    show("jump table", jumpTable, out);
    show("whole copies", wholeCopies, out);
    cudaFree(out);
}
