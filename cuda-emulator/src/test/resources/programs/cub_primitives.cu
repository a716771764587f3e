// CUB at two levels: block reduce and scan inside a kernel, and device-wide reduce, scan and sort.
#include <cstdio>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <vector>

constexpr int THREADS = 128, BLOCKS = 40, N = THREADS * BLOCKS;

__global__ void blockPrimitives(const int *in, int *prefix, int *totals) {
    using Reduce = cub::BlockReduce<int, THREADS>;
    using Scan = cub::BlockScan<int, THREADS>;
    __shared__ Reduce::TempStorage reduceStorage;
    __shared__ Scan::TempStorage scanStorage;
    int i = blockIdx.x * THREADS + threadIdx.x;
    int total = Reduce(reduceStorage).Sum(in[i]);
    if (threadIdx.x == 0)
        totals[blockIdx.x] = total;
    Scan(scanStorage).ExclusiveSum(in[i], prefix[i]);
}

static void report(const char *name, const int *d_data, int n) {
    std::vector<int> h(n);
    cudaMemcpy(h.data(), d_data, n * sizeof(int), cudaMemcpyDeviceToHost);
    unsigned hash = 0;
    for (int v : h)
        hash = hash * 31 + v;
    printf("%-15s first %d, last %d, hash %08x\n", name, h.front(), h.back(), hash);
}

// CUB's device calls are made twice: once to size the scratch space and once to run.
template <typename Call> void withScratch(Call call) {
    void *scratch = nullptr;
    size_t bytes = 0;
    call(scratch, bytes);
    cudaMalloc(&scratch, bytes);
    call(scratch, bytes);
    cudaFree(scratch);
}

int main() {
    std::vector<int> h(N);
    for (int i = 0; i < N; i++)
        h[i] = i * 7919 % 2003 - 900;
    int *in, *out, *totals;
    cudaMalloc(&in, N * sizeof(int));
    cudaMalloc(&out, N * sizeof(int));
    cudaMalloc(&totals, BLOCKS * sizeof(int));
    cudaMemcpy(in, h.data(), N * sizeof(int), cudaMemcpyHostToDevice);

    blockPrimitives<<<BLOCKS, THREADS>>>(in, out, totals);
    report("BlockReduce", totals, BLOCKS);
    report("BlockScan", out, N);
    withScratch([&](void *p, size_t &n) { cub::DeviceReduce::Sum(p, n, in, out, N); });
    report("DeviceReduce", out, 1);
    withScratch([&](void *p, size_t &n) { cub::DeviceScan::InclusiveSum(p, n, in, out, N); });
    report("DeviceScan", out, N);
    withScratch([&](void *p, size_t &n) { cub::DeviceRadixSort::SortKeys(p, n, in, out, N); });
    report("DeviceRadixSort", out, N);

    cudaFree(in);
    cudaFree(out);
    cudaFree(totals);
    return 0;
}
