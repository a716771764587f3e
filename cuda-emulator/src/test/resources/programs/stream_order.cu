// Work runs while the host goes on, in the order that streams and events give it.
#include "show.cuh"

#include <atomic>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>

__global__ void waitFor(volatile int *flag, int value, int *done) {
    while (*flag < value) {
    }
    *done = value;
}

__global__ void store(volatile int *place, int value) {
    *place = value;
}

__global__ void append(int *digits, int digit) {
    *digits = *digits * 10 + digit;
}

volatile int *flag;
int *done, *digits, *device;
cudaStream_t blocking, other, independent;

void hostAndKernelWaitForEachOther() {
    cudaEvent_t start, end;
    cudaEventCreate(&start);
    cudaEventCreate(&end);
    float milliseconds;
    cudaEventRecord(start, blocking);
    waitFor<<<1, 1, 0, blocking>>>(flag, 1, done);
    cudaEventRecord(end, blocking);
    SHOW(cudaStreamQuery(blocking));
    SHOW(cudaStreamQuery(0));
    SHOW(cudaEventElapsedTime(&milliseconds, start, end));
    cudaEventQuery(end);
    SHOW(cudaPeekAtLastError());

    int sent = 5, received = 0;
    cudaMemcpyAsync(device, &sent, sizeof sent, cudaMemcpyHostToDevice, independent);
    sent = 6;
    cudaMemcpyAsync(&received, device, sizeof received, cudaMemcpyDeviceToHost, independent);
    printf("beside a running kernel: received %d, done %d\n", received, *done);

    usleep(20000);
    *flag = 1;
    SHOW(cudaEventSynchronize(end));
    cudaEventElapsedTime(&milliseconds, start, end);
    printf("done %d, took the wait: %d\n", *done, milliseconds > 10);
}

void kernelWaitsForAnotherStream() {
    waitFor<<<1, 1, 0, blocking>>>(flag, 2, done);
    store<<<1, 1, 0, other>>>(flag, 2);
    cudaStreamSynchronize(blocking);
    printf("released by another stream: %d\n", *done);
}

void defaultStreamAndEventsOrderWork() {
    cudaEvent_t third;
    cudaEventCreateWithFlags(&third, cudaEventDisableTiming);
    cudaStream_t brief;
    cudaStreamCreate(&brief);
    waitFor<<<1, 1, 0, brief>>>(flag, 3, done);
    append<<<1, 1, 0, brief>>>(digits, 2);
    cudaStreamDestroy(brief);
    append<<<1, 1>>>(digits, 3);
    append<<<1, 1, 0, cudaStreamPerThread>>>(digits, 4);
    cudaEventRecord(third, cudaStreamPerThread);
    append<<<1, 1, 0, independent>>>(digits, 1);
    cudaStreamSynchronize(independent);
    cudaStreamWaitEvent(independent, third);
    cudaEventDestroy(third);
    append<<<1, 1, 0, independent>>>(digits, 5);
    *flag = 3;
    cudaStreamSynchronize(independent);
    printf("order %d\n", *digits);
}

void callbacksHoldTheirStreamOnly() {
    static std::atomic<int> gate;
    static cudaError_t inside;
    cudaLaunchHostFunc(
        blocking,
        [](void *) {
            while (gate == 0) {
                std::this_thread::yield();
            }
            void *memory;
            inside = cudaMalloc(&memory, 4);
        },
        nullptr);
    store<<<1, 1, 0, blocking>>>(done, 8);
    store<<<1, 1, 0, other>>>(done, 7);
    cudaStreamSynchronize(other);
    printf("behind a callback: %d\n", *done);
    gate = 1;
    cudaStreamSynchronize(blocking);
    printf("after it: %d, a call inside it: %s\n", *done, cudaGetErrorName(inside));
}

void manyHostThreads() {
    std::atomic<int> right{0};
    std::vector<std::thread> threads;
    for (int thread = 0; thread < 8; thread++) {
        threads.emplace_back([&, thread] {
            for (int round = 0; round < 50; round++) {
                int *cell, value = -1;
                cudaMallocAsync(&cell, sizeof value, cudaStreamPerThread);
                store<<<3, 32, 0, cudaStreamPerThread>>>(cell, thread);
                append<<<1, 1, 0, cudaStreamPerThread>>>(cell, round);
                cudaMemcpyAsync(&value, cell, sizeof value, cudaMemcpyDefault, cudaStreamPerThread);
                cudaFreeAsync(cell, cudaStreamPerThread);
                cudaStreamSynchronize(cudaStreamPerThread);
                right += value == thread * 10 + round;
            }
        });
    }
    for (std::thread &thread : threads) {
        thread.join();
    }
    printf("right in host threads: %d\n", right.load());
}

void longQueue() {
    *digits = 0;
    for (int launch = 0; launch < 40000; launch++) {
        store<<<1, 1>>>(digits, launch);
    }
    cudaDeviceSynchronize();
    printf("last of a long queue: %d\n", *digits);
}

int main() {
    int *pinned;
    cudaMallocHost(&pinned, 3 * sizeof(int));
    flag = pinned, done = pinned + 1, digits = pinned + 2;
    *flag = *done = *digits = 0;
    cudaMalloc(&device, sizeof(int));
    cudaStreamCreate(&blocking);
    cudaStreamCreateWithPriority(&other, cudaStreamDefault, -100);
    cudaStreamCreateWithFlags(&independent, cudaStreamNonBlocking);
    // Loading a kernel would wait for those that run.
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, store);
    cudaFuncGetAttributes(&attributes, append);
    int priority;
    cudaStreamGetPriority(other, &priority);
    printf("priority %d\n", priority);

    hostAndKernelWaitForEachOther();
    kernelWaitsForAnotherStream();
    defaultStreamAndEventsOrderWork();
    callbacksHoldTheirStreamOnly();
    manyHostThreads();
    longQueue();

    fflush(stdout);
    if (fork() == 0) {
        SHOW(cudaMalloc(&device, 4));
        fflush(stdout);
        _exit(0);
    }
    wait(nullptr);
    SHOW(cudaDeviceSynchronize());
}
