// Times the kernels on OpenCL's CPU device. It runs in the folder of kernels.h.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include "workloads.h"

#include <CL/opencl.hpp>
#include <fstream>
#include <iterator>

struct Device {
    cl::Kernel kernel;
    cl::Buffer buffers[3] = {};

    template <typename T> void upload(int which, std::vector<T> from) {
        buffers[which] = cl::Buffer(from.begin(), from.end(), false);
        kernel.setArg(1 + which, buffers[which]);
    }

    template <typename T> void download(int which, std::vector<T> &to) {
        cl::copy(buffers[which], to.begin(), to.end());
    }

    void launchAndWait(const Workload &work) {
        kernel.setArg(0, work.n);
        cl::CommandQueue::getDefault().enqueueNDRangeKernel(
            kernel, cl::NullRange, {work.blocks(0) * work.block[0], work.blocks(1) * work.block[1]},
            {work.block[0], work.block[1]});
        cl::finish();
    }
};

#define DEVICE(kernel) (Device{cl::Kernel(program, #kernel)})

int main(int argc, char **argv) {
    cl::Context::setDefault(cl::Context(CL_DEVICE_TYPE_CPU));
    std::ifstream source("kernels.h");
    cl::Program program(std::string(std::istreambuf_iterator<char>(source), {}), true);
    WORKLOADS(MEASURE)
}
