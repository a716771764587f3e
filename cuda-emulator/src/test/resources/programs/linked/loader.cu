// Loads and unloads a plugin twice, between launches of its own device link with library.cu.
#include "shared.cuh"

#include <dlfcn.h>

__device__ int isEven(int value) {
    return value % 2 == 0;
}

static __global__ void show() {
    printf("loader.cu has %d\n", twice(counter++));
}

int main(int, char **arguments) {
    for (int round = 0; round < 2; round++) {
        show<<<1, 1>>>();
        void *plugin = dlopen(arguments[1], RTLD_NOW);
        if (plugin == nullptr || reinterpret_cast<int (*)()>(dlsym(plugin, "runPlugin"))() != 0) {
            return 1;
        }
        dlclose(plugin);
    }
    return cudaDeviceSynchronize();
}
