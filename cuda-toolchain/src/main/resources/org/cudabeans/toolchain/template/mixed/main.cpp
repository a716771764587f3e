// The C++ half: it knows nothing of CUDA, and reaches the kernel in saxpy.cu through saxpy.h.
#include <cstdio>
#include <vector>

#include "saxpy.h"

int main() {
    const int n = 50000;
    std::vector<float> x(n), y(n, 1.0f);
    for (int i = 0; i < n; i++) {
        x[i] = static_cast<float>(i);
    }

    std::printf("Computing y = 3x + y for %d elements\n", n);
    saxpy(3.0f, x, y);

    for (int i = 0; i < n; i++) {
        const float expected = 3.0f * x[i] + 1.0f;
        if (y[i] != expected) {
            std::printf("FAILED: y[%d] is %g, expected %g\n", i, y[i], expected);
            return 1;
        }
    }
    std::printf("PASSED\n");
    return 0;
}
