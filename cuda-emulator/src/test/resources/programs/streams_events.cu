// Two streams copy and compute asynchronously; an event joins them and host callbacks read results.
#include <cstdio>

constexpr int N = 2048;

__global__ void affine(int *data, int scale, int shift) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    data[i] = data[i] * scale + shift;
}

__global__ void addInto(int *sum, const int *other) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    sum[i] += other[i];
}

static void CUDART_CB printSum(void *userData) {
    const int *values = static_cast<int *>(userData);
    long long sum = 0;
    for (int i = 0; i < N; i++)
        sum += values[i];
    printf("host function: sum %lld\n", sum);
}

static void CUDART_CB printEnds(cudaStream_t, cudaError_t status, void *userData) {
    const int *values = static_cast<int *>(userData);
    printf("callback: status %d, first %d, last %d\n", status, values[0], values[N - 1]);
}

int main() {
    const size_t bytes = N * sizeof(int);
    int *h[2], *d[2];
    cudaStream_t stream[2];
    cudaEvent_t ready, done;
    cudaEventCreateWithFlags(&ready, cudaEventDisableTiming);
    cudaEventCreate(&done);

    for (int s = 0; s < 2; s++) {
        cudaStreamCreateWithFlags(&stream[s], cudaStreamNonBlocking);
        cudaMallocHost(&h[s], bytes);
        cudaMalloc(&d[s], bytes);
        for (int i = 0; i < N; i++)
            h[s][i] = i % (50 + s);
        cudaMemcpyAsync(d[s], h[s], bytes, cudaMemcpyHostToDevice, stream[s]);
        affine<<<N / 256, 256, 0, stream[s]>>>(d[s], s + 2, 7);
    }
    cudaMemcpyAsync(h[1], d[1], bytes, cudaMemcpyDeviceToHost, stream[1]);
    cudaLaunchHostFunc(stream[1], printSum, h[1]);
    cudaEventRecord(ready, stream[1]);

    cudaStreamWaitEvent(stream[0], ready);
    addInto<<<N / 256, 256, 0, stream[0]>>>(d[0], d[1]);
    cudaMemcpyAsync(h[0], d[0], bytes, cudaMemcpyDeviceToHost, stream[0]);
    cudaLaunchHostFunc(stream[0], printSum, h[0]);
    cudaStreamAddCallback(stream[0], printEnds, h[0], 0);
    cudaEventRecord(done, stream[0]);
    cudaEventSynchronize(done);
    printf("event query: %s\n", cudaGetErrorName(cudaEventQuery(ready)));

    for (int s = 0; s < 2; s++) {
        cudaStreamSynchronize(stream[s]);
        printf("stream %d query: %s\n", s, cudaGetErrorName(cudaStreamQuery(stream[s])));
        cudaStreamDestroy(stream[s]);
        cudaFreeHost(h[s]);
        cudaFree(d[s]);
    }
    cudaEventDestroy(ready);
    cudaEventDestroy(done);
    return 0;
}
