#pragma once

#include <vector>

// Sets y to a * x + y on the device. Both vectors must have the same size.
void saxpy(float a, const std::vector<float> &x, std::vector<float> &y);
