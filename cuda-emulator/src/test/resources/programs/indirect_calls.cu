// Calls that cannot be inlined away: recursion, a table of function pointers and virtual methods.
#include <cstdio>

__device__ int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

using BinaryOp = int (*)(int, int);
__device__ int add(int a, int b) {
    return a + b;
}
__device__ int multiply(int a, int b) {
    return a * b;
}
__device__ int euclid(int a, int b) {
    return b == 0 ? a : euclid(b, a % b);
}
__device__ BinaryOp operations[3] = {add, multiply, euclid};

struct Shape {
    __device__ virtual int area() const = 0;
};

struct Rectangle : Shape {
    int width, height;
    __device__ Rectangle(int w, int h) : width(w), height(h) {}
    __device__ int area() const override {
        return width * height;
    }
};

struct Frame : Rectangle {
    __device__ Frame(int w, int h) : Rectangle(w, h) {}
    __device__ int area() const override {
        return Rectangle::area() - (width - 2) * (height - 2);
    }
};

__device__ __noinline__ int measure(const Shape *shape) {
    return shape->area();
}

__global__ void compute(int4 *out, BinaryOp chosen) {
    int t = threadIdx.x;
    Rectangle rectangle(t + 3, 5);
    Frame frame(t + 3, 5);
    out[t].x = fibonacci(t);
    out[t].y = operations[t % 3](6 * t + 12, 20);
    out[t].z = chosen(t + 24, 36);
    out[t].w = measure(t % 2 ? &frame : &rectangle);
}

int main() {
    const int n = 12;
    cudaDeviceSetLimit(cudaLimitStackSize, 4096);
    BinaryOp table[3];
    cudaMemcpyFromSymbol(table, operations, sizeof(table));

    int4 h[n], *d_out;
    cudaMalloc(&d_out, sizeof(h));
    compute<<<1, n>>>(d_out, table[2]);
    cudaMemcpy(h, d_out, sizeof(h), cudaMemcpyDeviceToHost);
    for (int t = 0; t < n; t++)
        printf("%2d: fibonacci %2d, table %4d, gcd %2d, area %2d\n", t, h[t].x, h[t].y, h[t].z,
               h[t].w);
    cudaFree(d_out);
    return 0;
}
