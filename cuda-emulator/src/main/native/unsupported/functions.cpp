// A stand-in for every function of the toolkit's API; those that we implement override theirs.
// This unit must not see the toolkit's headers, whose declarations would clash with these.

namespace cudabeans {
[[noreturn]] void refuseFunction(const char *name);
}

#define CB_FUNCTION(name)                                                                          \
    extern "C" __attribute__((weak)) void name() {                                                 \
        cudabeans::refuseFunction(#name);                                                          \
    }

// A program compiled with --default-stream per-thread calls twins, which say so and go on to the
// function itself. Only in assembler can that be written once for all lists of parameters.
#ifdef __x86_64__
#define CB_SAY_SO_AND_GO_TO(name)                                                                  \
    "movq cb_default_stream_is_per_thread@gottpoff(%rip), %r11\n"                                  \
    "movb $1, %fs:(%r11)\n"                                                                        \
    "jmp " #name "@PLT\n"
#else
#define CB_SAY_SO_AND_GO_TO(name)                                                                  \
    "mrs x16, tpidr_el0\n"                                                                         \
    "adrp x17, :gottprel:cb_default_stream_is_per_thread\n"                                        \
    "ldr x17, [x17, #:gottprel_lo12:cb_default_stream_is_per_thread]\n"                            \
    "mov w9, #1\n"                                                                                 \
    "strb w9, [x16, x17]\n"                                                                        \
    "b " #name "\n"
#endif

#define CB_PER_THREAD_TWIN(name, twin)                                                             \
    asm(".pushsection .text\n.p2align 2\n.globl " #twin "\n.type " #twin ", %function\n" #twin     \
        ":\n" CB_SAY_SO_AND_GO_TO(name) ".popsection");

#include "generated/functions.inc"
