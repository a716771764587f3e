// Allocating and freeing, and questions about pointers.
#include "api/call.h"
#include "core/memory.h"

namespace cudabeans {
namespace {

void allocateForHost(void **result, size_t bytes, MemoryKind kind) {
    give(result, nullptr);
    if (bytes != 0) {
        *result = reinterpret_cast<void *>(allocate(bytes, kind, Owner::HOST));
        require(*result != nullptr, cudaErrorMemoryAllocation);
    }
}

void freeForHost(void *pointer, bool pinned) {
    if (pointer != nullptr) {
        const Allocation *allocation = allocationAt(addressOf(pointer));
        require(allocation != nullptr && allocation->address == addressOf(pointer));
        require(allocation->owner == Owner::HOST &&
                (allocation->kind == MemoryKind::PINNED) == pinned);
        release(*allocation);
    }
}

// There is only one place for managed memory to be, so advice about it needs only checking.
cudaError_t acceptAdvice(const void *pointer, size_t bytes, cudaStream_t stream) {
    return call([&] {
        requireStream(stream);
        const Allocation *allocation = allocationAt(addressOf(pointer));
        require(allocation != nullptr && allocation->kind == MemoryKind::MANAGED);
        require(bytes <= allocation->address + allocation->bytes - addressOf(pointer));
    });
}

} // namespace
} // namespace cudabeans

using namespace cudabeans;

cudaError_t cudaMalloc(void **result, size_t bytes) {
    return call([&] { allocateForHost(result, bytes, MemoryKind::DEVICE); });
}

cudaError_t cudaMallocAsync(void **result, size_t bytes, cudaStream_t stream) {
    return call([&] {
        requireStream(stream);
        allocateForHost(result, bytes, MemoryKind::DEVICE);
    });
}

cudaError_t cudaMallocManaged(void **result, size_t bytes, unsigned flags) {
    return call([&] {
        require(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost);
        allocateForHost(result, bytes, MemoryKind::MANAGED);
    });
}

cudaError_t cudaHostAlloc(void **result, size_t bytes, unsigned flags) {
    return call([&] {
        require((flags &
                 ~(cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined)) == 0);
        allocateForHost(result, bytes, MemoryKind::PINNED);
    });
}

cudaError_t cudaMallocHost(void **result, size_t bytes) {
    return cudaHostAlloc(result, bytes, 0);
}

cudaError_t cudaMallocPitch(void **result, size_t *pitch, size_t width, size_t height) {
    return call([&] {
        constexpr size_t UNIT = attribute::TEXTURE_ALIGNMENT;
        give(pitch, (width + UNIT - 1) / UNIT * UNIT);
        size_t bytes;
        require(*pitch >= width && !__builtin_mul_overflow(*pitch, height, &bytes),
                cudaErrorMemoryAllocation);
        allocateForHost(result, bytes, MemoryKind::DEVICE);
    });
}

cudaError_t cudaFree(void *pointer) {
    return call([&] {
        if (pointer != nullptr) {
            synchronize();
        }
        freeForHost(pointer, false);
    });
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) {
    return call([&] {
        requireStream(stream);
        freeForHost(pointer, false);
    });
}

cudaError_t cudaFreeHost(void *pointer) {
    return call([&] {
        synchronize();
        freeForHost(pointer, true);
    });
}

cudaError_t cudaMemGetInfo(size_t *free, size_t *total) {
    return call([&] {
        give(free, freeDeviceBytes());
        give(total, CB_TOTAL_MEMORY);
    });
}

cudaError_t cudaHostGetDevicePointer(void **result, void *hostPointer, unsigned flags) {
    return call([&] {
        const Allocation *allocation = allocationAt(addressOf(hostPointer));
        require(flags == 0 && allocation != nullptr && allocation->kind != MemoryKind::DEVICE);
        give(result, hostPointer);
    });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *result, const void *pointer) {
    return call([&] {
        give(result, cudaPointerAttributes{});
        const Allocation *allocation = allocationAt(addressOf(pointer));
        void *same = const_cast<void *>(pointer);
        if (allocation == nullptr) {
            result->device = cudaInvalidDeviceId;
            result->hostPointer = same;
            return;
        }
        MemoryKind kind = allocation->kind;
        result->type = kind == MemoryKind::DEVICE    ? cudaMemoryTypeDevice
                       : kind == MemoryKind::MANAGED ? cudaMemoryTypeManaged
                                                     : cudaMemoryTypeHost;
        result->devicePointer = same;
        result->hostPointer = kind == MemoryKind::DEVICE ? nullptr : same;
    });
}

#if CUDART_VERSION >= 13000
cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, cudaMemLocation, unsigned,
                                 cudaStream_t stream) {
    return acceptAdvice(pointer, bytes, stream);
}

cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise, cudaMemLocation) {
    return acceptAdvice(pointer, bytes, nullptr);
}
#else
cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, int, cudaStream_t stream) {
    return acceptAdvice(pointer, bytes, stream);
}

cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise, int) {
    return acceptAdvice(pointer, bytes, nullptr);
}
#endif

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t bytes, unsigned) {
    return acceptAdvice(pointer, bytes, stream);
}
