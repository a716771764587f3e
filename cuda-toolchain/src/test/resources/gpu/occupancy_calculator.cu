// The toolkit's own occupancy calculator, which needs no GPU, as a filter over lines of numbers.
#include <cstdio>
#include <cuda_occupancy.h>

int main(int, char **arguments) {
    FILE *in = fopen(arguments[1], "r");
    int architecture, threadsPerSm, sharedPerSm, mostShared, registers, shared, barriers, threads, dynamic;
    while (fscanf(in, "%d %d %d %d %d %d %d %d %d", &architecture, &threadsPerSm, &sharedPerSm, &mostShared,
                  &registers, &shared, &barriers, &threads, &dynamic) == 9) {
        cudaOccDeviceProp device;
        device.computeMajor = architecture / 10;
        device.computeMinor = architecture % 10;
        device.maxThreadsPerBlock = 1024;
        device.maxThreadsPerMultiprocessor = threadsPerSm;
        device.regsPerBlock = device.regsPerMultiprocessor = 65536;
        device.warpSize = 32;
        device.sharedMemPerBlock = 48 << 10;
        device.sharedMemPerMultiprocessor = sharedPerSm;
        device.sharedMemPerBlockOptin = mostShared;
        device.reservedSharedMemPerBlock = architecture >= 80 ? 1024 : 0;
        device.numSms = 1;
        cudaOccFuncAttributes kernel;
        kernel.maxThreadsPerBlock = 1024;
        kernel.numRegs = registers;
        kernel.sharedSizeBytes = shared;
        kernel.numBlockBarriers = barriers;
        kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
        kernel.maxDynamicSharedSizeBytes = mostShared - shared;
        cudaOccDeviceState state;
        cudaOccResult result;
        const bool known = !cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &kernel, &state, threads, dynamic);
        printf("%d\n", known ? result.activeBlocksPerMultiprocessor : -1);
    }
}
