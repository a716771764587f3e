// Cooperative groups: reductions and scans on tiles, then a grid-wide barrier between two phases.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>

namespace cg = cooperative_groups;

constexpr int BLOCKS = 4, THREADS = 64, N = BLOCKS * THREADS;

__global__ void tiles(int *out) {
    cg::thread_block block = cg::this_thread_block();
    auto warp = cg::tiled_partition<32>(block);
    auto octet = cg::tiled_partition<8>(warp);
    int t = block.thread_rank(), value = t * 7 % 19;
    out[t] = cg::reduce(warp, value, cg::plus<int>());
    out[THREADS + t] = cg::inclusive_scan(octet, value);
    out[2 * THREADS + t] = octet.shfl(value, 3) + 100 * warp.meta_group_rank();
    out[3 * THREADS + t] = octet.ballot(value > 9);
}

// Each step reads values that other blocks wrote in the step before.
__global__ void mix(int *data, int steps) {
    cg::grid_group grid = cg::this_grid();
    int i = grid.thread_rank();
    for (int s = 0; s < steps; s++) {
        int other = data[(i + THREADS + s) % N];
        grid.sync();
        data[i] = (3 * data[i] + other) % 1009;
        grid.sync();
    }
}

static void report(const char *label, const int *d_data) {
    int h[N];
    cudaMemcpy(h, d_data, sizeof(h), cudaMemcpyDeviceToHost);
    for (const int *row = h; row < h + N; row += THREADS) {
        unsigned hash = 0;
        for (int i = 0; i < THREADS; i++)
            hash = hash * 31 + row[i];
        printf("%s: %4d %4d %4d %4d  hash %08x\n", label, row[0], row[7], row[40], row[63], hash);
    }
}

int main() {
    int *d_data, steps = 5;
    cudaMalloc(&d_data, N * sizeof(int));
    tiles<<<1, THREADS>>>(d_data);
    report("tiles", d_data);

    void *args[] = {&d_data, &steps};
    cudaError_t status = cudaLaunchCooperativeKernel((void *)mix, BLOCKS, THREADS, args);
    printf("cooperative launch: %s\n", cudaGetErrorName(status));
    report("grid", d_data);
    cudaFree(d_data);
    return 0;
}
