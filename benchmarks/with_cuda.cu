// Times the kernels through the CUDA runtime.
#include "kernels.h"
#include "workloads.h"

#include <string>

static void check(cudaError_t error) {
    if (error != cudaSuccess) {
        fprintf(stderr, "%s\n", cudaGetErrorString(error));
        exit(1);
    }
}

struct Device {
    const void *kernel;
    void *buffers[3] = {};

    ~Device() {
        for (void *buffer : buffers) {
            check(cudaFree(buffer));
        }
    }

    template <typename T> void upload(int which, const std::vector<T> &from) {
        check(cudaMalloc(&buffers[which], from.size() * sizeof(T)));
        check(cudaMemcpy(buffers[which], from.data(), from.size() * sizeof(T), cudaMemcpyDefault));
    }

    template <typename T> void download(int which, std::vector<T> &to) {
        check(cudaMemcpy(to.data(), buffers[which], to.size() * sizeof(T), cudaMemcpyDefault));
    }

    void launchAndWait(Workload work) {
        void *arguments[] = {&work.n, &buffers[0], &buffers[1], &buffers[2]};
        check(cudaLaunchKernel(kernel, dim3(work.blocks(0), work.blocks(1)),
                               dim3(work.block[0], work.block[1]), arguments));
        check(cudaDeviceSynchronize());
    }
};

#define DEVICE(kernel) (Device{reinterpret_cast<const void *>(kernel)})

int main(int argc, char **argv) {
    WORKLOADS(MEASURE)
}
