// Finds the PTX in the containers that nvcc puts into a program.
#pragma once

#include "device/contract.h"

#include <string_view>
#include <vector>

namespace cudabeans {

// The device code of one translation unit.
struct Unit {
    std::string_view ptx;
    u32 architecture = 0;          // the compute capability that the PTX is for, as in 80
    const char *problem = nullptr; // if there is no PTX to run: ends "the device code ..."
};

// Takes what nvcc passes to __cudaRegisterFatBinary: one unit, or all those of a device link.
// Whatever the bytes are, it reads only from the loaded program and its libraries.
std::vector<Unit> unitsOf(const void *wrapper);

} // namespace cudabeans
