#include "executor/fiber.h"

// The floating-point control registers are the same for all fibers, so they are not saved.
#if defined(__x86_64__)
asm(R"(
    .pushsection .text
    .macro cb_save_context
    push %rbp
    push %rbx
    push %r12
    push %r13
    push %r14
    push %r15
    mov %rsp, (%rdi)
    mov %rsi, %rsp
    .endm

    .macro cb_restore_context
    pop %r15
    pop %r14
    pop %r13
    pop %r12
    pop %rbx
    pop %rbp
    .endm

    .p2align 4
    .globl cb_switch_fiber
    .type cb_switch_fiber, @function
cb_switch_fiber:
    cb_save_context
    cb_restore_context
    ret

    .p2align 4
    .globl cb_jump_to_fiber
    .type cb_jump_to_fiber, @function
cb_jump_to_fiber:
    cb_save_context
    cb_restore_context
    pop %rax
    jmp *%rax

    .p2align 4
    .globl cb_start_fiber
    .type cb_start_fiber, @function
cb_start_fiber:
    .cfi_startproc
    .cfi_undefined rip
    cb_save_context
    mov %rcx, %rdi
    call *%rdx
    ud2
    .cfi_endproc
    .popsection
)");
#elif defined(__aarch64__)
asm(R"(
    .pushsection .text
    .macro cb_transfer_registers operation
    \operation x19, x20, [sp, #0]
    \operation x21, x22, [sp, #16]
    \operation x23, x24, [sp, #32]
    \operation x25, x26, [sp, #48]
    \operation x27, x28, [sp, #64]
    \operation x29, x30, [sp, #80]
    \operation d8, d9, [sp, #96]
    \operation d10, d11, [sp, #112]
    \operation d12, d13, [sp, #128]
    \operation d14, d15, [sp, #144]
    .endm

    .macro cb_save_context
    sub sp, sp, #160
    cb_transfer_registers stp
    mov x9, sp
    str x9, [x0]
    mov sp, x1
    .endm

    .p2align 4
    .globl cb_switch_fiber
    .type cb_switch_fiber, %function
    .globl cb_jump_to_fiber
    .type cb_jump_to_fiber, %function
cb_switch_fiber:
cb_jump_to_fiber:
    cb_save_context
    cb_transfer_registers ldp
    add sp, sp, #160
    ret

    .p2align 4
    .globl cb_start_fiber
    .type cb_start_fiber, %function
cb_start_fiber:
    .cfi_startproc
    .cfi_undefined x30
    cb_save_context
    mov x0, x3
    blr x2
    brk #0
    .cfi_endproc
    .popsection
)");
#else
#error "the emulator runs on x86-64 and AArch64 only"
#endif
