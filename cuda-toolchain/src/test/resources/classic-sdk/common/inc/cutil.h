#pragma once

#include <cuda_runtime_api.h>
#include <cufft.h>

void promptAndExit();
