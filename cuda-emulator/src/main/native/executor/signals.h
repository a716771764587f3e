#pragma once

namespace cudabeans {

// Turns a kernel's bad access into a fault of its launch, and explains the host's to device memory.
void catchMemoryFaults();

} // namespace cudabeans
