// What the runtime, the compiler and compiled kernels agree on. This file is both C and C++.
//
// Messages to the compiler JVM. A number is 8 bytes, big-endian; a string is its length and bytes.
//   request   contract version, and a string that holds: kernel name (empty for the module's
//             variables), variant, count of units, the PTX of each. For the thread executor the
//             variant has the words "checked" and "debug", or neither; else it is a block's three
//             sizes and a vector's bytes.
//   reply     1 or 0 for failure, the source position of a failure, content or message
// The content for a kernel is a C file that defines cb_this_kernel or, if it does not start with #,
// the reason why there is no such variant. That for the variables is:
//   count, then for each: name, size, alignment, 1 if managed
//   then for each: first bytes, count of relocations, and for each of those:
//     offset, size, number of a variable or -1, addend, right shift
//   then the count of kernels, and for each: its address in device code, its name
//
// The file "settings" beside the runtime holds words that each end in a zero byte: the compiler's
// build stamp, the host compiler, then the command that starts Java.
#ifndef CB_CONTRACT_H
#define CB_CONTRACT_H

typedef __UINT8_TYPE__ u8;
typedef __UINT16_TYPE__ u16;
typedef __UINT32_TYPE__ u32;
typedef __UINT64_TYPE__ u64;
typedef __INT8_TYPE__ s8;
typedef __INT16_TYPE__ s16;
typedef __INT32_TYPE__ s32;
typedef __INT64_TYPE__ s64;

// Device addresses lie in a range that the host cannot touch. A kernel finds the bytes of any
// address CB_VIEW_DISTANCE lower, where nothing is mapped for a host pointer.
#define CB_DEVICE_START 0x300000000000ull
#define CB_DEVICE_SPAN (1ull << 38)
#define CB_VIEW_DISTANCE (1ull << 44)

// Shared addresses are 32 bits wide. A GPU keeps the first kilobyte for itself.
#define CB_SHARED_SPAN (1ull << 32)
#define CB_SHARED_START 1024

typedef enum { CB_NEAREST, CB_TO_ZERO, CB_DOWN, CB_UP } cb_rounding;
typedef enum { CB_FMA, CB_MULTIPLY, CB_DIVIDE, CB_ROOT } cb_arithmetic;

typedef enum {
    CB_BAD_ADDRESS,
    CB_MISALIGNED,
    CB_STACK_OVERFLOW,
    CB_BAD_JUMP,
    CB_BAD_BARRIER,
    CB_BAD_MASK,
    CB_PARTIAL_WARP,
    CB_ROW_NOT_SHARED,
    CB_BAD_OBJECT,
    CB_OUTSIDE_SURFACE,
    CB_ANISOTROPY,
    CB_BAD_FREE,
    CB_DEADLOCK,
    CB_TRAP,
    CB_ASSERTION
} cb_fault;

typedef struct {
    u32 x, y, z;
} cb_dim;

// Under the checks, this much room lies between shared variables, and between frames.
#define CB_SHARED_GAP 262144
#define CB_FRAME_GAP 64

typedef enum {
    CB_READS = 1,
    CB_WRITES = 2,
    CB_SYNCHRONIZES = 4, // it is atomic or volatile
    CB_COPIES = 8,       // what it loads is only stored again
    CB_IN_PIECES = 16,   // and its line has more such loads, as for a struct
    CB_INTO_SHARED = 32, // it reads global memory and writes shared memory
    CB_IN_LIBRARY = 64,
    CB_IN_CUB = 128
} cb_trait;

typedef enum { CB_FENCE, CB_SYNCTHREADS, CB_FRAME } cb_event;

// An instruction, as the checks see it.
typedef struct {
    const char *where;
    u32 traits;
    u32 elements, used; // a bit for each element of its result that is used
    u32 object_bytes;   // of the local array that it means, if that is known
    // The runtime's notes.
    u32 place;
    const char *shown;
    void *region;
} cb_site;

typedef struct {
    const char *name;
    u32 offset, bytes;
} cb_shared_variable;

typedef struct cb_block cb_block;

typedef struct {
    cb_block *block;
    u32 x, y, z;
    u32 rank;
    u32 patience; // polls left before it gives the other threads a turn
    u64 local_top, local_limit;
    const char *stack_limit;
    const char *last_call; // FILE:LINE of the latest call made by the user's own code
    cb_site *site;         // under the checks, the instruction at hand
    u64 object;            // and the address of its local array
} cb_thread;

// Replaces the value of each lane in the mask by that lane's result.
typedef void cb_collective(u32 lanes, u64 values[32]);

// What a kernel asks of the runtime. A "where" is FILE:LINE, and the file is <emulator> in code
// that is not the user's.
typedef struct {
    void (*barrier)(u32 number, u32 threads, u32 vote, u32 waits, const char *where);
    u32 (*votes)(cb_thread *); // at the barrier that it has just passed
    void (*meet)(u32 lanes, cb_collective *, u64 value, const char *where);
    u32 (*converge)(cb_thread *, u32 position);
    void (*yield)(cb_thread *);
    __attribute__((noreturn)) void (*exit)(cb_thread *);
    __attribute__((noreturn)) void (*fault)(cb_thread *, cb_fault, u64 detail, const char *where);
    int (*print)(cb_thread *, u64 format, u64 arguments);
    void (*assertion)(cb_thread *, u64 text, u64 file, u32 line, u64 function);
    u64 (*allocate)(u64 bytes);
    void (*release)(cb_thread *, u64 address);
    // A function of the CUDA runtime, by its name without "cuda".
    u64 (*runtime)(cb_thread *, const char *name, u32 count, u8 *const arguments[]);
    u64 (*nanoseconds)(void);
    double (*rounded)(cb_arithmetic, cb_rounding, double a, double b, double c);
    u8 *(*check)(u64 address, u32 bytes);
    void (*note)(cb_event, u64 address, u64 bytes);
    // Waits for the warp, as converge does, and tells whether a debugger may want the thread.
    int (*reach)(cb_thread *, u32 position, u32 line);
} cb_services;

struct cb_block {
    const cb_services *services;
    u8 *shared;
    u8 *parameters;
    const u64 *met;                      // by rank, each thread's result of its latest meeting
    const u64 *variables;                // the addresses of the module's device variables
    cb_thread *const volatile *stepping; // the thread that a debugger is stepping, or null
    cb_dim index, size, grid;
    u32 dynamic_shared_bytes;
    u32 processor, processors;
    u64 launch_number;
    u64 grid_workspace;           // for grid.sync() in a cooperative launch, else zero
    u64 local_start, local_bytes; // the local memory of all its threads
};

typedef struct {
    u32 offset, bytes;
} cb_parameter;

typedef struct {
    // Runs the given thread if the kernel suspends; else runs the whole block in that thread's
    // place.
    void (*run)(cb_thread *);
    const cb_parameter *parameters;
    u32 parameter_count, parameter_bytes;
    u64 static_shared_bytes, dynamic_shared_offset;
    u64 local_bytes, stack_bytes; // enough for one call of every function
    u8 suspends, recursive;
    u8 gathers; // whether vector code has addresses that it could not foresee
    cb_dim largest_block, required_block;       // zero if the kernel does not say
    const cb_shared_variable *shared_variables; // for the checks, up to one without a name
} cb_kernel;

#endif
