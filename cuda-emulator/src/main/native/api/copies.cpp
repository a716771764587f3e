// Copying and filling memory. Everything is a rectangle; a plain copy has one row.
#include "api/registry.h"
#include "core/memory.h"

#include <cstring>

namespace cudabeans {
namespace {

struct Extent {
    size_t width, height;

    bool empty() const {
        return width == 0 || height == 0;
    }
};

// Returns where the host can reach the rectangle's bytes.
char *reach(const void *pointer, size_t pitch, Extent extent, bool saidToBeOnDevice) {
    u64 address = addressOf(pointer);
    const Allocation *allocation = allocationAt(address);
    if (allocation == nullptr) {
        require(pointer != nullptr && !saidToBeOnDevice && !inDeviceRange(address));
        return static_cast<char *>(const_cast<void *>(pointer));
    }
    unsigned __int128 span =
        static_cast<unsigned __int128>(pitch) * (extent.height - 1) + extent.width;
    require(span <= allocation->address + allocation->bytes - address);
    return backingOf(address);
}

void copy(void *to, size_t toPitch, const void *from, size_t fromPitch, Extent extent,
          cudaMemcpyKind kind) {
    require(unsigned(kind) <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
    if (extent.empty()) {
        return;
    }
    require(toPitch >= extent.width && fromPitch >= extent.width, cudaErrorInvalidPitchValue);
    char *target = reach(to, toPitch, extent,
                         kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice);
    char *source = reach(from, fromPitch, extent,
                         kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice);
    for (size_t row = 0; row < extent.height && !hasFaulted(); row++) {
        memmove(target + row * toPitch, source + row * fromPitch, extent.width);
    }
}

void fill(void *to, size_t pitch, int value, Extent extent) {
    if (extent.empty()) {
        return;
    }
    require(pitch >= extent.width);
    char *target = reach(to, pitch, extent, true);
    for (size_t row = 0; row < extent.height; row++) {
        memset(target + row * pitch, value, extent.width);
    }
}

char *partOfSymbol(const void *hostVariable, size_t offset, size_t bytes, cudaMemcpyKind kind,
                   cudaMemcpyKind usualKind) {
    Symbol symbol = symbolOf(hostVariable);
    require(offset <= symbol.bytes && bytes <= symbol.bytes - offset);
    require(kind == usualKind || kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyDefault,
            cudaErrorInvalidMemcpyDirection);
    return symbol.address + offset;
}

// Completes a blocking call, given the result of its asynchronous twin.
cudaError_t waited(cudaError_t submitted) {
    return submitted == cudaSuccess ? cudaDeviceSynchronize() : submitted;
}

} // namespace
} // namespace cudabeans

using namespace cudabeans;

cudaError_t cudaMemcpy2DAsync(void *to, size_t toPitch, const void *from, size_t fromPitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
    return call([&] {
        requireStream(stream);
        copy(to, toPitch, from, fromPitch, {width, height}, kind);
    });
}

cudaError_t cudaMemcpy2D(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                         size_t height, cudaMemcpyKind kind) {
    return waited(cudaMemcpy2DAsync(to, toPitch, from, fromPitch, width, height, kind, nullptr));
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
    return cudaMemcpy2DAsync(to, bytes, from, bytes, bytes, 1, kind, stream);
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
    return waited(cudaMemcpyAsync(to, from, bytes, kind, nullptr));
}

cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
    return call([&] {
        requireStream(stream);
        fill(to, pitch, value, {width, height});
    });
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height) {
    return cudaMemset2DAsync(to, pitch, value, width, height, nullptr);
}

cudaError_t cudaMemsetAsync(void *to, int value, size_t bytes, cudaStream_t stream) {
    return cudaMemset2DAsync(to, bytes, value, bytes, 1, stream);
}

cudaError_t cudaMemset(void *to, int value, size_t bytes) {
    return cudaMemsetAsync(to, value, bytes, nullptr);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
    return call([&] {
        requireStream(stream);
        copy(partOfSymbol(symbol, offset, bytes, kind, cudaMemcpyHostToDevice), bytes, from, bytes,
             {bytes, 1}, kind);
    });
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
    return waited(cudaMemcpyToSymbolAsync(symbol, from, bytes, offset, kind, nullptr));
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
    return call([&] {
        requireStream(stream);
        copy(to, bytes, partOfSymbol(symbol, offset, bytes, kind, cudaMemcpyDeviceToHost), bytes,
             {bytes, 1}, kind);
    });
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
    return waited(cudaMemcpyFromSymbolAsync(to, symbol, bytes, offset, kind, nullptr));
}

cudaError_t cudaGetSymbolAddress(void **address, const void *symbol) {
    return call([&] { give(address, symbolOf(symbol).address); });
}

cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol) {
    return call([&] { give(bytes, symbolOf(symbol).bytes); });
}
