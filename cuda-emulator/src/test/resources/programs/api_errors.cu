// Recoverable runtime errors, and how cudaPeekAtLastError and cudaGetLastError report them.
#include <cstdio>

__global__ void store(int *out, int value) {
    *out = value;
}

static void show(const char *what, cudaError_t error) {
    printf("%-28s %s\n", what, cudaGetErrorName(error));
}

int main() {
    int *d_value, value = 0;
    show("small allocation", cudaMalloc(&d_value, 64 * sizeof(int)));

    store<<<1, 2048>>>(d_value, 1);
    show("2048 threads, peek", cudaPeekAtLastError());
    show("peek again", cudaPeekAtLastError());
    show("get", cudaGetLastError());
    show("get again", cudaGetLastError());

    store<<<0, 1>>>(d_value, 2);
    show("empty grid", cudaGetLastError());
    store<<<dim3(1, 70000), 1>>>(d_value, 3);
    show("grid too tall", cudaGetLastError());
    store<<<1, 1, 1 << 20>>>(d_value, 4);
    show("1 MB of shared memory", cudaGetLastError());

    void *huge = nullptr;
    show("1 PB allocation", cudaMalloc(&huge, 1ull << 50));
    show("a later good call", cudaMemset(d_value, 0, sizeof(int)));
    show("get after the good call", cudaGetLastError());

    show("free of a stack address", cudaFree(&value));
    show("free of an interior pointer", cudaFree(d_value + 8));
    show("free of null", cudaFree(nullptr));
    show("device 99", cudaSetDevice(99));
    show("get returns the latest", cudaGetLastError());

    // None of these errors is sticky, so the device still works.
    store<<<1, 1>>>(d_value, 42);
    show("good launch", cudaDeviceSynchronize());
    cudaMemcpy(&value, d_value, sizeof(int), cudaMemcpyDeviceToHost);
    printf("value %d\n", value);
    show("free", cudaFree(d_value));
    show("second free", cudaFree(d_value));
    return 0;
}
