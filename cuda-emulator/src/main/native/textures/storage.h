// What the files of this folder know of each other.
#pragma once

#include "textures/arrays.h"

#include "device/descriptor.h"

#include <vector>

namespace cudabeans {

struct Array {
    cudaChannelFormatDesc format;
    cudaExtent extent; // as the program gave it, with 0 for a dimension that the array lacks
    unsigned flags;
    ArrayLayout layout;
    bool isLevel; // of a mipmapped array, which owns it
};

using Levels = std::vector<cudaArray_t>;

// These end the API call with an error if an argument is not valid.
const Array &arrayOf(cudaArray_const_t array);
const Levels &levelsOf(cudaMipmappedArray_const_t mipmap);
size_t elementBytesOf(const cudaChannelFormatDesc &format);
size_t largestBufferOf(const cudaChannelFormatDesc &format); // in elements
cb_descriptor describeTexture(const cudaResourceDesc &resource, const cudaTextureDesc &sampling,
                              const cudaResourceViewDesc *view);
cb_descriptor describeSurface(const cudaResourceDesc &resource);

bool isWithinLimits(cudaExtent extent, unsigned flags, bool mipmapped);

// Makes a kernel fault if it uses an object of this array or mipmapped array.
void disableObjectsOf(const void *array);
void forgetObjects();

} // namespace cudabeans
