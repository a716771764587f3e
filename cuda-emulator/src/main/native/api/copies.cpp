#include "api/copies.h"

#include "api/registry.h"
#include "core/memory.h"
#include "core/pinning.h"
#include "textures/arrays.h"

#include <cstring>

namespace cudabeans {
namespace {

constexpr size_t MAX_STAGED_BYTES = 64 << 10;

Side inMemory(const cudaPitchedPtr &memory, cudaPos at, Box box, bool saidToBeOnDevice) {
    Side side;
    side.pitch = memory.pitch;
    side.slicePitch = memory.pitch * memory.ysize;
    u64 address = addressOf(memory.ptr) + at.z * side.slicePitch + at.y * side.pitch + at.x;
    using Wide = unsigned __int128;
    Wide span =
        Wide(side.slicePitch) * (box.depth - 1) + Wide(side.pitch) * (box.height - 1) + box.width;
    if (const Allocation *allocation = allocationAt(address)) {
        require(span <= allocation->address + allocation->bytes - address);
        side.start = backingOf(address);
        side.kind = allocation->kind == MemoryKind::DEVICE ? Side::DEVICE : Side::SHARED_WITH_HOST;
        return side;
    }
    side.start = reinterpret_cast<char *>(address);
    side.kind = pinnedRangeAt(address) != nullptr ? Side::SHARED_WITH_HOST : Side::PAGEABLE;
    require(memory.ptr != nullptr && !inDeviceRange(address));
    require(!saidToBeOnDevice || side.kind != Side::PAGEABLE);
    return side;
}

bool fitsIn(size_t start, size_t count, size_t limit) {
    return start <= limit && count <= limit - start;
}

Side inArray(cudaArray_t array, cudaPos at, Box box) {
    ArrayLayout layout = layoutOf(array);

    require(fitsIn(at.x, box.width / layout.elementBytes, layout.width) &&
            fitsIn(at.y, box.height, layout.height) && fitsIn(at.z, box.depth, layout.depth));
    Side side = {backingOf(addressOf(layout.address)), layout.pitch, layout.pitch * layout.height};
    side.start = side.row(at.y, at.z) + at.x * layout.elementBytes;
    return side;
}

Side sideOf(cudaArray_t array, const cudaPitchedPtr &memory, cudaPos at, Box box, bool onDevice) {
    if (array != nullptr) {
        require(memory.ptr == nullptr);
        return inArray(array, at, box);
    }
    require(memory.pitch >= box.width, cudaErrorInvalidPitchValue);
    require(box.depth == 1 || memory.ysize >= box.height);
    return inMemory(memory, at, box, onDevice);
}

char *partOfSymbol(const void *hostVariable, size_t offset, size_t bytes, cudaMemcpyKind kind,
                   cudaMemcpyKind usualKind) {
    Symbol symbol = symbolOf(hostVariable);
    require(fitsIn(offset, bytes, symbol.bytes));
    require(kind == usualKind || kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyDefault,
            cudaErrorInvalidMemcpyDirection);
    return symbol.address + offset;
}

} // namespace

Copy::Copy(const cudaMemcpy3DParms &wanted)
    : parameters(wanted), box{wanted.extent.width, wanted.extent.height, wanted.extent.depth} {
    require(unsigned(wanted.kind) <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
    // Where an array takes part, the width counts its elements.
    if (cudaArray_t array = wanted.srcArray != nullptr ? wanted.srcArray : wanted.dstArray) {
        size_t element = layoutOf(array).elementBytes;
        require(wanted.dstArray == nullptr || layoutOf(wanted.dstArray).elementBytes == element);
        require(!__builtin_mul_overflow(box.width, element, &box.width));
    }
    bool toDevice =
        wanted.kind == cudaMemcpyHostToDevice || wanted.kind == cudaMemcpyDeviceToDevice;
    bool fromDevice =
        wanted.kind == cudaMemcpyDeviceToHost || wanted.kind == cudaMemcpyDeviceToDevice;
    require(wanted.kind == cudaMemcpyDefault || ((toDevice || wanted.dstArray == nullptr) &&
                                                 (fromDevice || wanted.srcArray == nullptr)),
            cudaErrorInvalidMemcpyDirection);
    if (!box.isEmpty()) {
        to = sideOf(wanted.dstArray, wanted.dstPtr, wanted.dstPos, box, toDevice);
        from = sideOf(wanted.srcArray, wanted.srcPtr, wanted.srcPos, box, fromDevice);
    }
}

bool Copy::stage() {
    if (box.height > 1 || box.depth > 1 || box.width > MAX_STAGED_BYTES) {
        return false;
    }
    staged.assign(from.start, from.start + box.width);
    from.start = staged.data();
    return true;
}

void Copy::run() {
    if (checking && !hasFaulted() && to.kind != Side::DEVICE && !box.isEmpty()) {
        checkCopyOut(from.start, from.row(box.height - 1, box.depth - 1) + box.width - from.start,
                     place);
    }
    for (size_t z = 0; z < box.depth && !box.isEmpty() && !hasFaulted(); z++) {
        for (size_t y = 0; y < box.height; y++) {
            memmove(to.row(y, z), from.row(y, z), box.width);
            if (checking) {
                noteCopied(to.row(y, z), from.row(y, z), box.width);
            }
        }
    }
}

Fill::Fill(const cudaMemsetParams &wanted, size_t depth, size_t rowsInSlice)
    : parameters(wanted), box{wanted.width * wanted.elementSize, wanted.height, depth} {
    require(wanted.elementSize == 1 || wanted.elementSize == 2 || wanted.elementSize == 4);
    if (!box.isEmpty()) {
        require(addressOf(wanted.dst) % wanted.elementSize == 0);
        require(box.height == 1 || wanted.pitch >= box.width);
        to = inMemory({wanted.dst, wanted.pitch, box.width, rowsInSlice}, {}, box, true);
    }
}

void Fill::run() {
    for (size_t z = 0; z < box.depth && !box.isEmpty() && !hasFaulted(); z++) {
        for (size_t y = 0; y < box.height; y++) {
            char *row = to.row(y, z);
            if (checking) {
                noteWritten(row, box.width);
            }
            if (parameters.elementSize == 1) {
                memset(row, parameters.value, box.width);
                continue;
            }
            memcpy(row, &parameters.value, parameters.elementSize);
            for (size_t done = parameters.elementSize; done < box.width; done *= 2) {
                memcpy(row + done, row, std::min(done, box.width - done));
            }
        }
    }
}

cudaMemcpy3DParms linearCopy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
    cudaMemcpy3DParms copy = {};
    copy.dstPtr = {to, bytes, bytes, 1};
    copy.srcPtr = {const_cast<void *>(from), bytes, bytes, 1};
    copy.extent = {bytes, 1, 1};
    copy.kind = kind;
    return copy;
}

cudaMemcpy3DParms copyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
    char *part = partOfSymbol(symbol, offset, bytes, kind, cudaMemcpyHostToDevice);
    return linearCopy(part, from, bytes, kind);
}

cudaMemcpy3DParms copyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
    char *part = partOfSymbol(symbol, offset, bytes, kind, cudaMemcpyDeviceToHost);
    return linearCopy(to, part, bytes, kind);
}

} // namespace cudabeans
