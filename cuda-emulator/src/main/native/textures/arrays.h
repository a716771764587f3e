// CUDA arrays, as copies see them.
#pragma once

#include "api/call.h"

namespace cudabeans {

// An array's elements lie row by row in device memory. Layers and faces count as depth.
struct ArrayLayout {
    char *address;
    size_t elementBytes, pitch;
    size_t width, height, depth; // in elements, each at least 1
};

// Ends the API call with an error if there is no such array.
ArrayLayout layoutOf(cudaArray_const_t array);

// For a reset of the device, which frees their memory itself.
void forgetArraysAndTextures();

void describeTextureLimits(cudaDeviceProp &device);

} // namespace cudabeans
