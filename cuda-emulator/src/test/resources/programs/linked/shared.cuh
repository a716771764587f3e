// What main.cu and library.cu, which are compiled separately, know of each other.
#include <cassert>
#include <cstdio>

extern __device__ int counter;
extern __device__ int *counterAddress;
extern __constant__ int table[4];
extern __managed__ int total;
extern __shared__ int tile[4];
extern __shared__ int dynamic[];

struct Shape {
    __device__ virtual int area() const = 0;
    __device__ virtual ~Shape() {}
};

using Operation = int (*)(int);

__device__ int twice(int value);
__device__ Operation libraryOperation(int which);
__device__ Shape *newSquare(int side);
__device__ int exchange(int value);
__device__ int isEven(int value);
__device__ int isOdd(int value);
__device__ int libraryTicket();
__device__ void requirePositive(int value);
__global__ void addTable();
void launchInLibrary();

template <typename T> __device__ T tickets = 100;

template <typename T> __device__ __noinline__ T nextTicket() {
    static T calls;
    return tickets<T> ++ +1000 * calls++;
}

template <typename T> __global__ void showTicket() {
    __shared__ T ticket;
    ticket = nextTicket<T>();
    __syncthreads();
    printf("ticket %d\n", int(ticket));
}
