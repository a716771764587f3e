// A stand-in for every function of the toolkit's API; those that we implement override theirs.
// This unit must not see the toolkit's headers, whose declarations would clash with these.

namespace cudabeans {
[[noreturn]] void refuseFunction(const char *name);
}

#define CB_FUNCTION(name)                                                                          \
    extern "C" __attribute__((weak)) void name() {                                                 \
        cudabeans::refuseFunction(#name);                                                          \
    }
#include "generated/functions.inc"
