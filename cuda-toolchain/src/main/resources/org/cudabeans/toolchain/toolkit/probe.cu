// These headers are where an nvcc and a host compiler or C library that do not match first fail.
#include <cmath>
#include <functional>

__global__ void probe(float *value) {
    *value = sqrtf(*value);
}

int main() {
    std::function<void()> launch = [] { probe<<<1, 1>>>(nullptr); };
    launch();
}
