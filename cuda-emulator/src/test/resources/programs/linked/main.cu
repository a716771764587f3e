// Uses every kind of name across units. With a number as its argument, it faults.
#include "shared.cuh"

__device__ int *counterAddress = &counter;
__device__ Operation stored = twice;

static __device__ int own = 1;

static __device__ __noinline__ int addOwn(int value) {
    return value + own;
}

static __global__ void show() {
    printf("main.cu has %d\n", addOwn(0));
}

__device__ int isEven(int value) {
    return value == 0 ? 1 : isOdd(value - 1);
}

__global__ void calls(int side) {
    Operation operations[] = {addOwn, libraryOperation(1), stored};
    for (int i = 0; i < side; i++) {
        printf("operation %d\n", operations[i](10));
    }
    printf("same pointer %d\n", libraryOperation(0) == stored);
    Shape *shape = newSquare(side);
    printf("area %d, even %d\n", shape->area(), isEven(side));
    delete shape;
    printf("library's ticket %d\n", libraryTicket());
    *counterAddress += table[3];
}

__global__ void share() {
    tile[threadIdx.x] = 10 + threadIdx.x;
    int opposite = exchange(20 + threadIdx.x);
    if (threadIdx.x == 0) {
        printf("shared %d %d\n", opposite, dynamic[2]);
    }
}

static __global__ void check(int value) {
    requirePositive(value);
    *static_cast<volatile int *>(nullptr) = value;
}

int main(int count, char **arguments) {
    if (count > 1) {
        check<<<1, 1>>>(atoi(arguments[1]));
        printf("error %d\n", cudaDeviceSynchronize());
        return 0;
    }
    int values[] = {1, 2, 3, 4};
    cudaMemcpyToSymbol(table, values, sizeof values);
    cudaMemcpyToSymbol(own, &values[2], sizeof(int));
    total += 100;
    show<<<1, 1>>>();
    showTicket<int><<<1, 1>>>();
    launchInLibrary();
    calls<<<1, 1>>>(3);
    share<<<1, 4, 4 * sizeof(int)>>>();
    addTable<<<1, 4>>>();
    cudaDeviceSynchronize();
    cudaMemcpyFromSymbol(&values[0], counter, sizeof(int));
    cudaMemcpyFromSymbol(&values[1], tickets<int>, sizeof(int));
    printf("counter %d, tickets %d, total %d\n", values[0], values[1], total);
    return cudaGetLastError();
}
