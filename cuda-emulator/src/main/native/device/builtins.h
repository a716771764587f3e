// The functions that PTX only declares, since a GPU's driver supplies them.

#define BUILTIN(name) __attribute__((unused)) FUNCTION(builtin_##name)
#define ARGUMENT(T, n) (*(T *)arguments[n])

BUILTIN(vprintf) {
    *(s32 *)result = self->block->services->print(self, ARGUMENT(u64, 0), ARGUMENT(u64, 1));
}

OUTLINE void report_assertion(cb_thread *self, u8 *const arguments[]) {
    self->block->services->assertion(self, ARGUMENT(u64, 0), ARGUMENT(u64, 1), ARGUMENT(u32, 2),
                                     ARGUMENT(u64, 3));
}

BUILTIN(__assertfail) {
    report_assertion(self, arguments);
    self->block->services->exit(self);
}

// The compiler defines one of these for each function of the CUDA runtime that a kernel calls.
#define RUNTIME_FUNCTION(symbol, name, count, result_bytes)                                        \
    BUILTIN(symbol) {                                                                              \
        u64 value = self->block->services->runtime(self, name, count, arguments);                  \
        __builtin_memcpy(result, &value, result_bytes);                                            \
    }

BUILTIN(malloc) {
    *(u64 *)result = self->block->services->allocate(ARGUMENT(u64, 0));
}

BUILTIN(free) {
    self->block->services->release(self, ARGUMENT(u64, 0));
}
