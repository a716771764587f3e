// Allocating and freeing, and questions about pointers.
#include "api/pools.h"
#include "core/memory.h"
#include "core/pinning.h"
#include "graphs/capture.h"

namespace cudabeans {
namespace {

void allocateForHost(void **result, size_t bytes, MemoryKind kind) {
    give(result, nullptr);
    refuseUnsafeCallInCapture();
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

std::map<u64, unsigned> &flagsOfPinned() {
    static auto *flags = new std::map<u64, unsigned>;
    return *flags;
}

void allocateRows(void **result, size_t *pitch, size_t width, size_t height, size_t depth) {
    constexpr size_t UNIT = attribute::TEXTURE_ALIGNMENT;
    give(pitch, (width + UNIT - 1) / UNIT * UNIT);
    size_t bytes;
    require(*pitch >= width && !__builtin_mul_overflow(*pitch, height, &bytes) &&
                !__builtin_mul_overflow(bytes, depth, &bytes),
            cudaErrorMemoryAllocation);
    allocateForHost(result, bytes, MemoryKind::DEVICE);
}

// There is only one place for managed memory to be, so advice about it needs only checking.
cudaError_t acceptAdvice(const void *pointer, size_t bytes, cudaStream_t stream) {
    return call([&] {
        streamOf(stream);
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
        flagsOfPinned()[addressOf(*result)] = flags;
    });
}

cudaError_t cudaMallocHost(void **result, size_t bytes) {
    return cudaHostAlloc(result, bytes, 0);
}

cudaError_t cudaMallocPitch(void **result, size_t *pitch, size_t width, size_t height) {
    return call([&] { allocateRows(result, pitch, width, height, 1); });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr *result, cudaExtent extent) {
    return call([&] {
        give(result, cudaPitchedPtr{nullptr, 0, extent.width, extent.height});
        allocateRows(&result->ptr, &result->pitch, extent.width, extent.height, extent.depth);
    });
}

cudaError_t cudaFree(void *pointer) {
    return call([&] {
        refuseUnsafeCallInCapture();
        if (pointer != nullptr) {
            synchronize();
        }
        if (takeBack(addressOf(pointer)) == nullptr) {
            freeForHost(pointer, false);
        }
    });
}

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags) {
    return call([&] {
        constexpr unsigned KNOWN =
            cudaHostRegisterPortable | cudaHostRegisterMapped | cudaHostRegisterReadOnly;
        u64 address = addressOf(pointer);
        require(address != 0 && address + bytes > address && (flags & ~KNOWN) == 0 &&
                !inDeviceRange(address));
        Pinning outcome = pin({address, bytes, flags});
        require(outcome != Pinning::OVERLAPS, cudaErrorHostMemoryAlreadyRegistered);
        require(outcome == Pinning::DONE);
    });
}

cudaError_t cudaHostUnregister(void *pointer) {
    return call([&] {
        synchronize();
        require(pinnedRangeAt(addressOf(pointer)) != nullptr, cudaErrorHostMemoryNotRegistered);
        require(unpin(addressOf(pointer)));
    });
}

cudaError_t cudaHostGetFlags(unsigned *flags, void *pointer) {
    return call([&] {
        if (const PinnedRange *range = pinnedRangeAt(addressOf(pointer))) {
            return give(flags, range->flags | cudaHostAllocMapped);
        }
        const Allocation *allocation = allocationAt(addressOf(pointer));
        require(allocation != nullptr && allocation->kind == MemoryKind::PINNED);
        give(flags, flagsOfPinned()[allocation->address] | cudaHostAllocMapped);
    });
}

cudaError_t cudaFreeHost(void *pointer) {
    return call([&] {
        synchronize();
        freeForHost(pointer, true);
        flagsOfPinned().erase(addressOf(pointer));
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
        require(flags == 0 &&
                (allocation != nullptr ? allocation->kind != MemoryKind::DEVICE
                                       : pinnedRangeAt(addressOf(hostPointer)) != nullptr));
        give(result, hostPointer);
    });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *result, const void *pointer) {
    return call([&] {
        give(result, cudaPointerAttributes{});
        const Allocation *allocation = allocationAt(addressOf(pointer));
        void *same = const_cast<void *>(pointer);
        if (allocation == nullptr && pinnedRangeAt(addressOf(pointer)) == nullptr) {
            result->device = cudaInvalidDeviceId;
            result->hostPointer = same;
            return;
        }
        MemoryKind kind = allocation == nullptr ? MemoryKind::PINNED : allocation->kind;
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
