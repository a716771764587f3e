// Streams and events. Work is done in the order in which it is submitted, which every stream
// allows.
#include "api/call.h"
#include "executor/launch.h"

#include <map>

namespace cudabeans {
namespace {

struct Event {
    unsigned flags;
    bool recorded;
    u64 time;
};

// Handles are numbers that are never used twice, so a stale one is always recognised.
struct Handles {
    template <typename Handle> Handle fresh() {
        return reinterpret_cast<Handle>(last += 16);
    }

    std::map<cudaStream_t, unsigned> streamFlags;
    std::map<cudaEvent_t, Event> events;
    u64 last = 0x1000;
    u64 excludedTime = 0;
};

Handles &handles() {
    static Handles *only = new Handles;
    return *only;
}

bool isBuiltIn(cudaStream_t stream) {
    return stream == nullptr || stream == cudaStreamLegacy || stream == cudaStreamPerThread;
}

Event &eventOf(cudaEvent_t event) {
    auto found = handles().events.find(event);
    require(found != handles().events.end(), cudaErrorInvalidResourceHandle);
    return found->second;
}

} // namespace

void requireStream(cudaStream_t stream) {
    require(isBuiltIn(stream) || handles().streamFlags.count(stream) != 0,
            cudaErrorInvalidResourceHandle);
}

void excludeFromEventTimes(u64 nanoseconds) {
    handles().excludedTime += nanoseconds;
}

void destroyStreamsAndEvents() {
    handles().streamFlags.clear();
    handles().events.clear();
}

} // namespace cudabeans

using namespace cudabeans;

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
    return call([&] {
        require((flags & ~cudaStreamNonBlocking) == 0);
        give(stream, handles().fresh<cudaStream_t>());
        handles().streamFlags[*stream] = flags;
    });
}

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
    return cudaStreamCreateWithFlags(stream, 0);
}

// The device has one priority, to which any other is clamped.
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int) {
    return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
    return call([&] {
        for (int *bound : {least, greatest}) {
            if (bound != nullptr) {
                *bound = 0;
            }
        }
    });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority) {
    return call([&] {
        requireStream(stream);
        give(priority, 0);
    });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) {
    return call([&] {
        requireStream(stream);
        give(flags, isBuiltIn(stream) ? 0 : handles().streamFlags[stream]);
    });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *status) {
    return call([&] {
        requireStream(stream);
        give(status, cudaStreamCaptureStatusNone);
    });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return call(
        [&] { require(handles().streamFlags.erase(stream) != 0, cudaErrorInvalidResourceHandle); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    return call([&] {
        requireStream(stream);
        synchronize();
    });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return cudaStreamSynchronize(stream);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned) {
    return call([&] {
        requireStream(stream);
        eventOf(event);
    });
}

// Callbacks run outside the API's lock, since they may wait for the program's other threads.
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
    cudaError_t error =
        function == nullptr ? call([] { require(false); }) : cudaStreamSynchronize(stream);
    if (error == cudaSuccess) {
        function(data);
    }
    return error;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned flags) {
    cudaError_t error = call([&] {
        require(callback != nullptr && flags == 0);
        requireStream(stream);
    });
    if (error == cudaSuccess) {
        callback(stream, cudaStreamSynchronize(stream), data);
    }
    return error;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
    return call([&] {
        require((flags &
                 ~(cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess)) == 0);
        give(event, handles().fresh<cudaEvent_t>());
        handles().events[*event] = {flags, false, 0};
    });
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
    return cudaEventCreateWithFlags(event, 0);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return call(
        [&] { require(handles().events.erase(event) != 0, cudaErrorInvalidResourceHandle); });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    return call([&] {
        requireStream(stream);
        eventOf(event).recorded = true;
        eventOf(event).time = nanoseconds() - handles().excludedTime;
    });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned) {
    return cudaEventRecord(event, stream);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    return call([&] {
        eventOf(event);
        synchronize();
    });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return cudaEventSynchronize(event);
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
    return call([&] {
        for (const Event &event : {eventOf(start), eventOf(end)}) {
            require(event.recorded && (event.flags & cudaEventDisableTiming) == 0,
                    cudaErrorInvalidResourceHandle);
        }
        give(milliseconds, s64(eventOf(end).time - eventOf(start).time) / 1e6);
    });
}
