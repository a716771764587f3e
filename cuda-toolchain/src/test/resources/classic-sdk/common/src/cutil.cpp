#include <cstdio>
#include <cutil.h>

void promptAndExit() {
    cudaThreadExit();
    std::puts("Press ENTER to exit...");
    std::getchar();
}
