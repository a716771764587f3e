#pragma once

#include "api/call.h"
#include "executor/launch.h"

namespace cudabeans {

// Tells the user what went wrong in a launch, and returns the error that a GPU would give.
cudaError_t explainFault(const Launch &launch);

} // namespace cudabeans
