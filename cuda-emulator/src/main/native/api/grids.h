#pragma once

#include "api/launches.h"
#include "executor/launch.h"

namespace cudabeans {

// Runs a grid, then what its threads launched, and so on down. Reports a fault.
void runWithDescendants(const Kernel &kernel, Upgrade &upgrade, const Shape &shape,
                        Parameters &parameters, bool cooperative, Place place);

} // namespace cudabeans
