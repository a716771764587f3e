// Arrays and their formats, as texture and surface objects see them.
#pragma once

#include "textures/arrays.h"

#include <vector>

namespace cudabeans {

struct Array {
    cudaChannelFormatDesc format;
    cudaExtent extent; // as the program gave it, with 0 for a dimension that the array lacks
    unsigned flags;
    ArrayLayout layout;
    bool isLevel; // of a mipmapped array, which owns it
};

using Levels = std::vector<Array *>;

// These end the API call with an error if the argument is not valid.
const Array &arrayOf(cudaArray_const_t array);
const Levels &levelsOf(cudaMipmappedArray_const_t mipmap);
size_t elementBytesOf(const cudaChannelFormatDesc &format);

bool isWithinLimits(cudaExtent extent, unsigned flags, bool mipmapped);

} // namespace cudabeans
