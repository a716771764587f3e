// Times launches of a kernel that does nothing.
#include <chrono>
#include <cstdio>

__global__ void empty() {}

static double microseconds(int blocks, int threads, bool waiting) {
    constexpr int LAUNCHES = 50000;
    auto start = std::chrono::steady_clock::now();
    for (int launch = 1; launch <= LAUNCHES; launch++) {
        empty<<<blocks, threads>>>();
        if ((waiting || launch == LAUNCHES) && cudaDeviceSynchronize() != cudaSuccess) {
            exit(1);
        }
    }
    std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
    return time.count() / LAUNCHES;
}

int main() {
    microseconds(1, 1, false);
    for (int blocks : {1, 8}) {
        for (int threads : {1, 256}) {
            microseconds(blocks, threads, false);
            printf("empty<<<%d, %d>>>: %.2f us in a row, %.2f us with a wait after each\n", blocks,
                   threads, microseconds(blocks, threads, false),
                   microseconds(blocks, threads, true));
        }
    }
}
