// The many ways to ask for a copy or a fill, and which of them make the host wait.
#include "api/copies.h"
#include "api/registry.h"
#include "graphs/capture.h"
#include "textures/arrays.h"

#include <optional>

namespace cudabeans {
namespace {

// Empty for the functions without "Async" in their names.
using Route = std::optional<cudaStream_t>;

void transfer(const cudaMemcpy3DParms &parameters, Route route) {
    auto copy = std::make_shared<Copy>(parameters);
    Stream &stream = streamOf(route.value_or(nullptr));
    if (route && isCapturing(stream)) {
        return captureOperation(stream, copy);
    }
    bool waits = route ? copy->to.kind == Side::PAGEABLE ||
                             (copy->from.kind == Side::PAGEABLE && !copy->stage())
                       : copy->to.kind != Side::DEVICE || copy->from.kind != Side::DEVICE;
    TaskPointer task = append(stream, copy);
    if (waits) {
        waitFor(task);
    }
}

template <typename Describe> cudaError_t copyCall(Route route, Describe describe) {
    return call([&] { transfer(describe(), route); });
}

cudaError_t fillCall(Route route, cudaPitchedPtr memory, int value, cudaExtent extent) {
    return call([&] {
        require(memory.pitch >= extent.width || extent.height == 0);
        cudaMemsetParams rows = {memory.ptr, memory.pitch, u8(value),
                                 1,          extent.width, extent.height};
        auto fill = std::make_shared<Fill>(rows, extent.depth, memory.ysize);
        if (route) {
            submit(*route, fill);
        } else if (TaskPointer task = append(streamOf(nullptr), fill);
                   fill->to.kind != Side::DEVICE) {
            waitFor(task);
        }
    });
}

// One end of a copy of rows: memory with a pitch, or a place in an array whose x counts bytes.
struct End {
    End(const void *pointer, size_t pitch) : memory{const_cast<void *>(pointer), pitch, pitch, 0} {}
    End(cudaArray_const_t array, size_t x, size_t y)
        : array(const_cast<cudaArray_t>(array)), isArray(true), at{x, y, 0} {}

    size_t unit() const {
        return isArray ? layoutOf(array).elementBytes : 1;
    }

    cudaPos position() const {
        require(at.x % unit() == 0);
        return {at.x / unit(), at.y, 0};
    }

    size_t rowBytes() const {
        return layoutOf(array).width * unit();
    }

    // Moves on as if the array's rows were one line of bytes.
    void skip(size_t bytes) {
        if (isArray) {
            at = {(at.x + bytes) % rowBytes(), at.y + (at.x + bytes) / rowBytes(), 0};
        } else {
            memory.ptr = static_cast<char *>(memory.ptr) + bytes;
        }
    }

    cudaPitchedPtr memory = {};
    cudaArray_t array = nullptr;
    bool isArray = false;
    cudaPos at = {};
};

cudaMemcpy3DParms rows(End to, End from, size_t width, size_t height, cudaMemcpyKind kind) {
    size_t unit = std::max(to.unit(), from.unit());
    require(width % unit == 0);
    return {from.array, from.position(),           from.memory, to.array, to.position(),
            to.memory,  {width / unit, height, 1}, kind};
}

cudaError_t copyRows(Route route, End to, End from, size_t width, size_t height,
                     cudaMemcpyKind kind) {
    return copyCall(route, [&] { return rows(to, from, width, height, kind); });
}

cudaError_t copyAcrossRows(Route route, End to, End from, size_t bytes, cudaMemcpyKind kind) {
    return call([&] {
        for (End end : {to, from}) {
            if (end.isArray && bytes > 0) {
                require(end.at.x < end.rowBytes());
                end.skip(bytes - 1);
                require(end.at.y < layoutOf(end.array).height);
            }
        }
        for (size_t piece; bytes > 0; bytes -= piece) {
            piece = bytes;
            for (const End &end : {to, from}) {
                piece = end.isArray ? std::min(piece, end.rowBytes() - end.at.x) : piece;
            }
            transfer(rows(to, from, piece, 1, kind), route);
            to.skip(piece);
            from.skip(piece);
        }
    });
}

cudaError_t copyBetweenDevices(Route route, void *to, int toDevice, const void *from,
                               int fromDevice, size_t bytes) {
    return copyCall(route, [&] {
        requireDevice(toDevice);
        requireDevice(fromDevice);
        return linearCopy(to, from, bytes, cudaMemcpyDeviceToDevice);
    });
}

} // namespace
} // namespace cudabeans

using namespace cudabeans;

// Defines a function and its twin that takes a stream.
#define CB_UNPACK(...) __VA_ARGS__
#define CB_BOTH(name, parameters, ...)                                                             \
    cudaError_t name parameters {                                                                  \
        Route route;                                                                               \
        return __VA_ARGS__;                                                                        \
    }                                                                                              \
    cudaError_t name##Async(CB_UNPACK parameters, cudaStream_t route) {                            \
        return __VA_ARGS__;                                                                        \
    }

CB_BOTH(cudaMemcpy, (void *to, const void *from, size_t bytes, cudaMemcpyKind kind),
        copyRows(route, {to, bytes}, {from, bytes}, bytes, 1, kind))

CB_BOTH(cudaMemcpy2D,
        (void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width, size_t height,
         cudaMemcpyKind kind),
        copyRows(route, {to, toPitch}, {from, fromPitch}, width, height, kind))

CB_BOTH(cudaMemcpy3D, (const cudaMemcpy3DParms *copy), copyCall(route, [&] { return given(copy); }))

CB_BOTH(cudaMemcpyPeer, (void *to, int toDevice, const void *from, int fromDevice, size_t bytes),
        copyBetweenDevices(route, to, toDevice, from, fromDevice, bytes))

CB_BOTH(cudaMemcpyToSymbol,
        (const void *symbol, const void *from, size_t bytes, size_t offset, cudaMemcpyKind kind),
        copyCall(route, [&] { return copyToSymbol(symbol, from, bytes, offset, kind); }))

CB_BOTH(cudaMemcpyFromSymbol,
        (void *to, const void *symbol, size_t bytes, size_t offset, cudaMemcpyKind kind),
        copyCall(route, [&] { return copyFromSymbol(to, symbol, bytes, offset, kind); }))

CB_BOTH(cudaMemcpy2DToArray,
        (cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch, size_t width,
         size_t height, cudaMemcpyKind kind),
        copyRows(route, {to, x, y}, {from, pitch}, width, height, kind))

CB_BOTH(cudaMemcpy2DFromArray,
        (void *to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width,
         size_t height, cudaMemcpyKind kind),
        copyRows(route, {to, pitch}, {from, x, y}, width, height, kind))

CB_BOTH(cudaMemcpyToArray,
        (cudaArray_t to, size_t x, size_t y, const void *from, size_t bytes, cudaMemcpyKind kind),
        copyAcrossRows(route, {to, x, y}, {from, bytes}, bytes, kind))

CB_BOTH(cudaMemcpyFromArray,
        (void *to, cudaArray_const_t from, size_t x, size_t y, size_t bytes, cudaMemcpyKind kind),
        copyAcrossRows(route, {to, bytes}, {from, x, y}, bytes, kind))

CB_BOTH(cudaMemset, (void *to, int value, size_t bytes),
        fillCall(route, {to, bytes, bytes, 1}, value, {bytes, 1, 1}))

CB_BOTH(cudaMemset2D, (void *to, size_t pitch, int value, size_t width, size_t height),
        fillCall(route, {to, pitch, width, height}, value, {width, height, 1}))

CB_BOTH(cudaMemset3D, (cudaPitchedPtr to, int value, cudaExtent extent),
        fillCall(route, to, value, extent))

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
                                     size_t fromX, size_t fromY, size_t width, size_t height,
                                     cudaMemcpyKind kind) {
    return copyRows({}, {to, toX, toY}, {from, fromX, fromY}, width, height, kind);
}

cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
                                   size_t fromX, size_t fromY, size_t bytes, cudaMemcpyKind kind) {
    return copyAcrossRows({}, {to, toX, toY}, {from, fromX, fromY}, bytes, kind);
}

cudaError_t cudaGetSymbolAddress(void **address, const void *symbol) {
    return call([&] { give(address, symbolOf(symbol).address); });
}

cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol) {
    return call([&] { give(bytes, symbolOf(symbol).bytes); });
}
