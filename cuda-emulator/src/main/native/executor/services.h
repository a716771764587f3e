#pragma once

#include "device/contract.h"

namespace cudabeans {

extern const cb_services SERVICES;

} // namespace cudabeans
