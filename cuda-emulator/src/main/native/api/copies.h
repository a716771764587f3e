// Copying and filling memory. Everything is a box; a plain copy has one row.
#pragma once

#include "api/streams.h"

namespace cudabeans {

// In bytes, rows and slices.
struct Box {
    size_t width, height, depth;

    bool isEmpty() const {
        return width == 0 || height == 0 || depth == 0;
    }
};

// Where the runtime can reach a box's bytes.
struct Side {
    enum Kind { DEVICE, SHARED_WITH_HOST, PAGEABLE };

    char *start = nullptr;
    size_t pitch = 0, slicePitch = 0;
    Kind kind = DEVICE;

    char *row(size_t y, size_t z) const {
        return start + z * slicePitch + y * pitch;
    }
};

// The constructors end the API call with an error unless the operation is valid.
class Copy : public Operation {
public:
    explicit Copy(const cudaMemcpy3DParms &parameters);
    void run() override;
    cudaGraphNodeType type() const override {
        return cudaGraphNodeTypeMemcpy;
    }

    // Takes the source's bytes now if they are few, so that the program may reuse them.
    bool stage();

    const cudaMemcpy3DParms parameters;
    Side to, from;

private:
    Box box;
    std::vector<char> staged;
    const Place place = checking ? placeOfHostCall() : 0;
};

class Fill : public Operation {
public:
    explicit Fill(const cudaMemsetParams &parameters, size_t depth = 1, size_t rowsInSlice = 0);
    void run() override;
    cudaGraphNodeType type() const override {
        return cudaGraphNodeTypeMemset;
    }

    const cudaMemsetParams parameters;
    Side to;

private:
    Box box;
};

cudaMemcpy3DParms linearCopy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind);
cudaMemcpy3DParms copyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind);
cudaMemcpy3DParms copyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind);

} // namespace cudabeans
