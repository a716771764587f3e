// nvcc: --default-stream per-thread
#include "show.cuh"

#include <thread>

__global__ void waitFor(volatile int *flag) {
    while (*flag == 0) {
    }
}

__global__ void raise(volatile int *flag) {
    *flag += 1;
}

int main() {
    int *flag;
    cudaMallocHost(&flag, sizeof *flag);
    *flag = 0;
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, raise);
    waitFor<<<1, 1>>>(flag);
    std::thread([&] {
        SHOW(cudaStreamQuery(0));
        raise<<<1, 1>>>(flag);
        SHOW(cudaStreamSynchronize(0));
    }).join();
    SHOW(cudaStreamSynchronize(0));

    cudaGraph_t graph;
    size_t nodes;
    SHOW(cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal));
    raise<<<1, 1>>>(flag);
    SHOW(cudaStreamEndCapture(0, &graph));
    cudaGraphGetNodes(graph, nullptr, &nodes);
    printf("nodes %zu, flag %d\n", nodes, *flag);
}
