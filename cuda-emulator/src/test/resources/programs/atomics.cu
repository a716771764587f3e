// Integer, 64-bit and floating-point atomics, plus two operations built from compare-and-swap.
// Every floating-point partial sum is exact, so the order of arrival does not matter.
#include <cstdio>

struct Totals {
    int sum, countdown, low, high;
    unsigned andBits, orBits, xorBits, wrapUp, wrapDown, product;
    unsigned long long bigSum, bigMax;
    float floatSum, floatMax;
    double doubleSum;
};

__device__ void atomicMaxFloat(float *address, float value) {
    int *bits = reinterpret_cast<int *>(address);
    int old = atomicAdd(bits, 0);
    while (__int_as_float(old) < value) {
        int seen = atomicCAS(bits, old, __float_as_int(value));
        if (seen == old)
            break;
        old = seen;
    }
}

__device__ void atomicMul(unsigned *address, unsigned factor) {
    unsigned old = 1, assumed;
    do {
        assumed = old;
        old = atomicCAS(address, assumed, assumed * factor);
    } while (old != assumed);
}

__global__ void accumulate(Totals *t) {
    __shared__ int blockSum;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int v = i * 37 % 1001 - 400;
    if (threadIdx.x == 0)
        blockSum = 0;
    __syncthreads();
    atomicAdd(&blockSum, v);
    atomicSub(&t->countdown, 3);
    atomicMin(&t->low, v);
    atomicMax(&t->high, v);
    atomicAnd(&t->andBits, ~(1u << (i % 13)));
    atomicOr(&t->orBits, 1u << (i % 9 * 3));
    atomicXor(&t->xorBits, i * 2654435761u);
    atomicInc(&t->wrapUp, 99);
    atomicDec(&t->wrapDown, 99);
    atomicAdd(&t->bigSum, (unsigned long long)i << 30);
    atomicMax(&t->bigMax, i * 0x9e3779b97f4a7c15ull);
    atomicAdd(&t->floatSum, v * 0.5f);
    atomicAdd(&t->doubleSum, v * 0.125);
    atomicMaxFloat(&t->floatMax, v * 0.25f);
    if (i % 8 == 0)
        atomicMul(&t->product, 2 * i + 3);
    __syncthreads();
    if (threadIdx.x == 0)
        atomicAdd(&t->sum, blockSum);
}

int main() {
    Totals t = {}, *d_t;
    t.andBits = ~0u;
    t.product = 1;
    cudaMalloc(&d_t, sizeof(t));
    cudaMemcpy(d_t, &t, sizeof(t), cudaMemcpyHostToDevice);
    accumulate<<<6, 128>>>(d_t);
    cudaMemcpy(&t, d_t, sizeof(t), cudaMemcpyDeviceToHost);

    printf("add %d, sub %d, min %d, max %d\n", t.sum, t.countdown, t.low, t.high);
    printf("and %08x, or %08x, xor %08x\n", t.andBits, t.orBits, t.xorBits);
    printf("inc %u, dec %u\n", t.wrapUp, t.wrapDown);
    printf("64-bit add %llu, max %016llx\n", t.bigSum, t.bigMax);
    printf("float add %.1f, double add %.3f\n", t.floatSum, t.doubleSum);
    printf("CAS max %.2f, CAS product %08x\n", t.floatMax, t.product);
    cudaFree(d_t);
    return 0;
}
