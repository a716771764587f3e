#include "shared.cuh"

__device__ int counter = 5;
__constant__ int table[4];
__managed__ int total = 7;
__shared__ int tile[4];

static __device__ int own = 2;

static __device__ __noinline__ int addOwn(int value) {
    return value + own;
}

static __global__ void show() {
    printf("library.cu has %d\n", addOwn(0));
}

struct Square : Shape {
    int side;
    __device__ explicit Square(int side) : side(side) {}
    __device__ int area() const override {
        return side * side;
    }
};

__device__ int twice(int value) {
    return 2 * value;
}

__device__ Operation libraryOperation(int which) {
    return which == 0 ? twice : addOwn;
}

__device__ Shape *newSquare(int side) {
    return new Square(side);
}

__device__ int exchange(int value) {
    dynamic[threadIdx.x] = value;
    __syncthreads();
    return tile[3 - threadIdx.x];
}

__device__ int isOdd(int value) {
    return value == 0 ? 0 : isEven(value - 1);
}

__device__ int libraryTicket() {
    return nextTicket<int>();
}

__device__ void requirePositive(int value) {
    assert(value > 0);
}

__global__ void addTable() {
    atomicAdd(&total, table[threadIdx.x]);
}

void launchInLibrary() {
    show<<<1, 1>>>();
    showTicket<int><<<1, 1>>>();
}
