// CUB's merge reads past what it has written, and drops the value. Only the load is a mistake.
#include <cub/block/block_load.cuh>
#include <cub/block/block_merge_sort.cuh>

struct Less {
    __device__ bool operator()(int a, int b) const { return a < b; }
};

__global__ void sortsTile(int *data) {
    using Sort = cub::BlockMergeSort<int, 32, 4>;
    __shared__ Sort::TempStorage storage;
    int keys[4];
    cub::LoadDirectBlocked(threadIdx.x, data, keys); // BUG: out-of-bounds
    keys[0] += 32 - threadIdx.x;
    Sort(storage).Sort(keys, Less());
    data[threadIdx.x] = keys[0];
}

int main() {
    int *data;
    cudaMalloc(&data, 127 * sizeof *data);
    cudaMemset(data, 0, 127 * sizeof *data);
    sortsTile<<<1, 32>>>(data);
    cudaFree(data);
}
