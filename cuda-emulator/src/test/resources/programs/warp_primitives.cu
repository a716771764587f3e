// nvcc: -arch=sm_80
// Warp shuffles, votes, match and hardware reductions, with full and partial lane masks.
#include <cstdio>

constexpr unsigned FULL = 0xffffffffu;
constexpr int ROWS = 12;

__global__ void warpOps(unsigned (*out)[32]) {
    unsigned lane = threadIdx.x, value = lane * lane + 1;
    out[0][lane] = __shfl_sync(FULL, value, 5, 8);
    out[1][lane] = __shfl_up_sync(FULL, value, 3);
    out[2][lane] = __shfl_down_sync(FULL, value, 2, 16);
    out[3][lane] = __shfl_xor_sync(FULL, value, 9);

    unsigned mask = __ballot_sync(FULL, lane % 3 != 0);
    if (lane % 3 != 0) {
        out[4][lane] = __ballot_sync(mask, lane & 1);
        out[5][lane] = 2 * !!__any_sync(mask, lane == 3) + !!__all_sync(mask, lane > 0);
        out[6][lane] = __match_any_sync(mask, lane / 5);
        out[7][lane] = __reduce_add_sync(mask, value);
        out[8][lane] = __shfl_sync(mask, value, __ffs(mask) - 1);
    } else {
        int same;
        out[7][lane] = __reduce_add_sync(~mask, value);
        out[9][lane] = __match_all_sync(~mask, lane % 3, &same);
        out[10][lane] = same != 0;
    }
    out[11][lane] = __reduce_max_sync(lane < 16 ? 0x0000ffffu : 0xffff0000u, value);
}

int main() {
    const char *names[ROWS] = {"shfl",        "shfl_up",   "shfl_down", "shfl_xor",
                               "ballot",      "any/all",   "match_any", "reduce_add",
                               "shfl_leader", "match_all", "all_same",  "reduce_max"};
    unsigned h[ROWS][32], (*d_out)[32];
    cudaMalloc(&d_out, sizeof(h));
    cudaMemset(d_out, 0, sizeof(h));
    warpOps<<<1, 32>>>(d_out);
    cudaMemcpy(h, d_out, sizeof(h), cudaMemcpyDeviceToHost);

    for (int r = 0; r < ROWS; r++) {
        unsigned hash = 0;
        for (unsigned v : h[r])
            hash = hash * 33 + v;
        printf("%-11s lanes 0,1,14,31: %8x %8x %8x %8x  hash %08x\n", names[r], h[r][0], h[r][1],
               h[r][14], h[r][31], hash);
    }
    cudaFree(d_out);
    return 0;
}
