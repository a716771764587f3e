// __constant__ and __device__ variables: static initializers and the symbol copy functions.
#include <cstdio>

struct Range {
    int low, high;
};

__constant__ int coefficients[4] = {1, 2, 3, 4};
__constant__ Range limits;
__device__ int results[8];
__device__ int launches = 100;
__device__ int *lastResult = &results[7];

__global__ void evaluate() {
    int x = (int)threadIdx.x - 3, y = 0;
    for (int i = 3; i >= 0; i--)
        y = y * x + coefficients[i];
    results[threadIdx.x] = min(max(y, limits.low), limits.high);
}

__global__ void finish() {
    launches++;
    printf("device: launch %d, last result %d\n", launches, *lastResult);
}

static void run(const char *label) {
    int h[8];
    evaluate<<<1, 8>>>();
    finish<<<1, 1>>>();
    cudaDeviceSynchronize();
    cudaMemcpyFromSymbol(h, results, sizeof(h));
    printf("%s:", label);
    for (int v : h)
        printf(" %d", v);
    printf("\n");
}

int main() {
    Range range = {-50, 500};
    cudaMemcpyToSymbol(limits, &range, sizeof(range));
    run("initial coefficients");

    int upper[2] = {-5, 1};
    cudaMemcpyToSymbol(coefficients, upper, sizeof(upper), 2 * sizeof(int));
    run("upper half replaced");

    void *address;
    size_t size;
    cudaGetSymbolAddress(&address, launches);
    cudaGetSymbolSize(&size, results);
    cudaMemset(address, 0, sizeof(int));
    run("counter cleared");
    printf("results occupies %zu bytes\n", size);
    return 0;
}
