// How the warp executor runs a block, and its side of the instructions that involve other threads.
// From here on, the macros that meanings use stand for a lane of the warp and not for a thread.

#define WARPS ((THREADS + 31) / 32)
#define STARTING 0
#define ENDED (-1)

// Each warp in turn runs to its next barrier; the last one to arrive starts another round.
#define FOR_EACH_TURN(barriers)                                                                    \
    enum { HAS_BARRIERS = barriers > 0 };                                                          \
    s32 places[WARPS] = {STARTING};                                                                \
    u32 carries[WARPS][32], votes = 0, next_votes = 0;                                             \
    self->local_limit = block->local_start;                                                        \
    for (u32 again = 1; again; votes = next_votes, next_votes = 0)                                 \
        for (u32 warp = again = 0, active; warp < WARPS; warp++)

#define TURN()                                                                                     \
    (active = THREADS % 32 == 0 || warp < WARPS - 1 ? ~0u : (1u << THREADS % 32) - 1,              \
     HAS_BARRIERS ? places[warp] : STARTING)

#define CHECK(block, following)                                                                    \
    check##block : if ((active = waiting##block) == 0) goto check##following;                      \
    waiting##block = 0;                                                                            \
    run##block:;

#define PAUSE(block)                                                                               \
    kept[warp].active = active;                                                                    \
    places[warp] = block;                                                                          \
    again = 1;                                                                                     \
    continue;                                                                                      \
    resume##block : active = kept[warp].active;

#define END(block) check##block : run##block : places[warp] = ENDED;

#define ALL_LANES SIMD for (u32 lane = 0; lane < 32; lane++)
#define ACTIVE_LANES FOR_LANES(lane, active)
#define FIRST_LANE FOR_LANES(lane, active & -active)

#undef LANE
#define LANE lane

// For the thread executor's functions, and what else needs to know its thread.
#define BECOME(lane)                                                                               \
    self->rank = warp * 32 + lane;                                                                 \
    self->x = self->rank % BLOCK_X;                                                                \
    self->y = self->rank / BLOCK_X % BLOCK_Y;                                                      \
    self->z = self->rank / BLOCK_X / BLOCK_Y;                                                      \
    const u64 frame = block->local_start + self->rank * LOCAL_STRIDE + KERNEL_FRAME, locals = frame

// The lanes end by a branch.
#define builtin___assertfail(self, frame, result, ...) report_assertion(self, __VA_ARGS__)

enum { GATHERING, ANSWERING, ROUTING };

typedef struct {
    u64 values[32];
    u32 masks[32];
    cb_collective *collective;
} cb_meeting;

// The value is worked out in each phase, because that also sets a shuffle's predicate.
#undef MEET
#define MEET(lanes, function, value)                                                               \
    (phase == ROUTING     ? (u64)(value) >> 32                                                     \
     : phase == ANSWERING ? ((void)(value), meeting.values[lane])                                  \
                          : (meeting.masks[lane] = lanes, meeting.collective = function,           \
                             meeting.values[lane] = (value)))

#define REQUIRE_IN_MASK(lanes)                                                                     \
    if (UNLIKELY(active & ~(lanes)))                                                               \
    FAULT(CB_BAD_MASK, lanes)

#define HOLD_MEETING()                                                                             \
    if (UNLIKELY(!hold_meeting(&meeting, active)))                                                 \
    FAULT(CB_BAD_MASK, 0)

// Fails unless each lane is in its own mask, and the masks of partners agree.
INLINE int hold_meeting(cb_meeting *meeting, u32 active) {
    for (u32 left = active; left != 0;) {
        u32 group = meeting->masks[__builtin_ctz(left)] & active, agreeing = 0;
        SIMD for (u32 lane = 0; lane < 32; lane++) {
            agreeing |= (u32)((meeting->masks[lane] & active) == group) << lane;
        }
        if ((group & left & -left) == 0 || (agreeing & active) != group) {
            return 0;
        }
        if (meeting->collective != 0) {
            meeting->collective(group, meeting->values);
        }
        left &= ~group;
    }
    return 1;
}

// Replaces the number of a lane in each lane by the datum of that lane; an idle one has zero.
#define PERMUTE(sources, data) permute((lanes_u32 *)&sources, &data, active)

INLINE void permute(lanes_u32 *sources, lanes_u32 *data, u32 active) {
    _Pragma("GCC unroll 8") for (u32 i = 0; i < 32 / VECTOR_LANES; i++) {
        data->vectors[i] = blend_u32(active, i * VECTOR_LANES, data->vectors[i], (vu32){});
    }
    _Pragma("GCC unroll 4") for (u32 i = 0; i < 32 / VECTOR_LANES; i++) {
        vu32 from = sources->vectors[i], *all = data->vectors;
#if HAS_AVX512
        sources->vectors[i] = __builtin_shuffle(all[0], all[1], from);
#elif HAS_AVX2
        sources->vectors[i] = select_u32((vs32)from > 15, __builtin_shuffle(all[2], all[3], from),
                                         __builtin_shuffle(all[0], all[1], from));
#else
        for (u32 lane = 0; lane < VECTOR_LANES; lane++) {
            sources->vectors[i][lane] = data->each[from[lane]];
        }
#endif
    }
}

#undef CONVERGE
#define CONVERGE() active

#undef COUNT_VOTES
#define COUNT_VOTES(number, threads, vote) (phase == GATHERING ? next_votes += (vote) : votes)
