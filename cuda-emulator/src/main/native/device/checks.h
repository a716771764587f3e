// Sends every access of a kernel to the runtime's checks, which say where its bytes are.

#define SITE(traits, elements, used, start, bytes)                                                 \
    ({                                                                                             \
        static cb_site site = {HERE, traits, elements, used, bytes};                               \
        self->site = &site;                                                                        \
        self->object = start;                                                                      \
    })
#define NOTE(event) block->services->note(event, 0, 0)

#undef REACH
#undef DEVICE_AT
#undef SHARED_AT
#undef NOTE_FRAME
#define REACH(block, pointer, bytes) (block)->services->check(GENERIC(pointer), bytes)
#define DEVICE_AT(base, offset, bytes) REACH(block, HOST((base) + (offset)), bytes)
#define SHARED_AT(base, offset, bytes) REACH(block, shared + (u32)((base) + (offset)), bytes)

// The gap below each frame belongs to no variable.
#define NOTE_FRAME(start, bytes)                                                                   \
    (block->services->note(CB_FRAME, start, bytes), start - CB_FRAME_GAP)
