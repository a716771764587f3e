// A launch of a kernel, from the host, a graph or another kernel.
#pragma once

#include "api/registry.h"
#include "api/streams.h"

namespace cudabeans {

struct Shape {
    dim3 grid, block;
    size_t sharedBytes;
};

// Why a GPU would refuse a launch.
struct Objection {
    cudaError_t error;
    std::string reason;
};

Objection objectionTo(const Shape &shape);
Objection objectionTo(const Shape &shape, const Kernel &kernel);

// Whether a launch is cooperative once it has this attribute too.
bool asksForCooperation(cudaLaunchAttributeID which, const cudaLaunchAttributeValue &value,
                        bool before);

int blocksPerProcessor(const Kernel &kernel, int threads, size_t dynamicShared);

// The bytes of a launch's arguments, aligned for any of them.
struct alignas(128) ParameterLine {
    u8 bytes[128];
};
using Parameters = std::vector<ParameterLine>;

class KernelLaunch : public Operation {
public:
    // Ends the API call with an error unless the launch is valid.
    KernelLaunch(const void *function, const Shape &shape, void **arguments, bool cooperative);

    // It is done when the kernels that it has launched are.
    void run() override;

    cudaGraphNodeType type() const override {
        return cudaGraphNodeTypeKernel;
    }

    cudaKernelNodeParams description();

    const void *const function;
    const Kernel &kernel;
    const Shape shape;
    const bool cooperative;

private:
    const Place place = checking ? placeOfHostCall() : 0;
    Upgrade *upgrade;
    Parameters parameters;
    std::vector<void *> argumentPlaces;
};

} // namespace cudabeans
