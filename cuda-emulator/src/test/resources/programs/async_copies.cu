// mbarrier, cp.async and cache policies, through libcu++ and as inline PTX.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cstdio>
#include <cuda/barrier>
#include <cuda/pipeline>

#pragma nv_diag_suppress static_var_with_dynamic_init

constexpr int THREADS = 64, TILES = 5;

__global__ void throughLibrary(const int *in, int *out) {
    auto block = cooperative_groups::this_thread_block();
    __shared__ __align__(16) int tiles[2][THREADS];
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    if (threadIdx.x == 0) {
        init(&barrier, THREADS);
    }
    auto pipeline = cuda::make_pipeline(block, &state);
    int sum = 0;
    for (int tile = 0; tile < TILES; tile++) {
        const int *from = in + tile * THREADS;
        pipeline.producer_acquire();
        cuda::memcpy_async(block, tiles[tile % 2], from, cuda::aligned_size_t<16>(256), pipeline);
        pipeline.producer_commit();
        pipeline.consumer_wait();
        sum += tiles[tile % 2][THREADS - 1 - threadIdx.x];
        pipeline.consumer_release();
    }
    block.sync();
    cuda::memcpy_async(block, tiles[0], in + 1, sizeof tiles[0], barrier);
    barrier.arrive_and_wait();
    cooperative_groups::memcpy_async(block, tiles[1], in + 2, sizeof tiles[1]);
    cooperative_groups::wait(block);
    sum += tiles[0][(threadIdx.x + 7) % THREADS] * tiles[1][threadIdx.x ^ 33];
    if (threadIdx.x % 2 == 1) {
        barrier.arrive_and_drop();
    } else {
        barrier.arrive_and_wait();
        barrier.arrive_and_wait();
    }
    out[threadIdx.x] = sum;
}

__global__ void byHand(int *global, int *out) {
    __shared__ __align__(16) int cells[12];
    __shared__ unsigned long long barrier;
    unsigned to = __cvta_generic_to_shared(cells), at = __cvta_generic_to_shared(&barrier);
    for (int &cell : cells) {
        cell = -1;
    }
    asm volatile("{ .reg .b64 policy, state; .reg .pred done;\n"
                 "createpolicy.fractional.L2::evict_last.b64 policy;\n"
                 "createpolicy.fractional.L2::evict_last.L2::evict_first.b64 policy, 0.5;\n"
                 "createpolicy.cvt.L2.b64 state, policy;\n"
                 "createpolicy.range.global.L2::evict_first.b64 policy, [%7], 128, 256;\n"
                 "applypriority.global.L2::evict_normal [%7], 128;\n"
                 "discard.global.L2 [%7+1024], 128;\n"
                 "ld.global.L2::cache_hint.u32 %4, [%7+12], policy;\n"
                 "mbarrier.init.shared.b64 [%6], 5;\n"
                 "cp.async.ca.shared.global.L2::cache_hint [%5], [%7+4], 4, policy;\n"
                 "cp.async.ca.shared.global [%5+8], [%7+8], 8, 0;\n"
                 "cp.async.commit_group;\n"
                 "cp.async.cg.shared.global.L2::128B [%5+16], [%7+16], 16, 9;\n"
                 "cp.async.mbarrier.arrive.shared.b64 [%6];\n"
                 "cp.async.wait_group 1;\n"
                 "cp.async.wait_all;\n"
                 "mbarrier.arrive.noComplete.shared.b64 state, [%6], 2;\n"
                 "mbarrier.pending_count.b64 %0, state;\n"
                 "mbarrier.test_wait.shared.b64 done, [%6], state;\n"
                 "selp.u32 %1, 1, 0, done;\n"
                 "mbarrier.arrive_drop.noComplete.shared.b64 state, [%6], 1;\n"
                 "mbarrier.arrive.shared.b64 _, [%6];\n"
                 "cp.async.mbarrier.arrive.noinc.shared.b64 [%6];\n"
                 "again: mbarrier.test_wait.parity.shared.b64 done, [%6], 0;\n"
                 "@!done bra again;\n"
                 "mbarrier.arrive.noComplete.shared.b64 state, [%6], 1;\n"
                 "mbarrier.pending_count.b64 %2, state;\n"
                 "mbarrier.test_wait.parity.shared.b64 done, [%6], 1;\n"
                 "selp.u32 %3, 1, 0, done;\n"
                 "mbarrier.inval.shared.b64 [%6]; }"
                 : "=r"(out[0]), "=r"(out[1]), "=r"(out[2]), "=r"(out[3]), "=r"(out[4])
                 : "r"(to), "r"(at), "l"(__cvta_generic_to_global(global))
                 : "memory");
    for (int i = 0; i < 12; i++) {
        out[5 + i] = cells[i];
    }
}

void show(const int *values, int count) {
    printf("%s:", cudaGetErrorName(cudaDeviceSynchronize()));
    for (int i = 0; i < count; i++) {
        printf(" %d", values[i]);
    }
    printf("\n");
}

int main() {
    int *in, *out;
    cudaMallocManaged(&in, TILES * THREADS * sizeof *in);
    cudaMallocManaged(&out, THREADS * sizeof *out);
    for (int i = 0; i < TILES * THREADS; i++) {
        in[i] = 1000 + i * i;
    }
    throughLibrary<<<1, THREADS>>>(in, out);
    show(out, THREADS);
    byHand<<<1, 1>>>(in, out);
    show(out, 17);
    cudaFree(in);
    cudaFree(out);
}
