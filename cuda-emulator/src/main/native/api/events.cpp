#include "api/streams.h"
#include "graphs/capture.h"

namespace cudabeans {
namespace {

auto &events() {
    static Handles<cudaEvent_t, Event, cudaErrorInvalidResourceHandle> all;
    return all;
}

class Stamp : public Work {
public:
    explicit Stamp(std::shared_ptr<u64> time) : time(std::move(time)) {}

    void run() override {
        *time = deviceTime();
    }

    bool isInstant() const override {
        return true;
    }

private:
    std::shared_ptr<u64> time;
};

const Event &uncaptured(cudaEvent_t handle) {
    refuseCapturedEvent(events()[handle]);
    refuseUnsafeCallInCapture();
    return events()[handle];
}

} // namespace

std::shared_ptr<Event> eventOf(cudaEvent_t handle) {
    return events().share(handle);
}

void record(Event &event, Stream &stream) {
    auto time = std::make_shared<u64>();
    event.task = append(stream, std::make_shared<Stamp>(time));
    event.time = time;
    event.point = {};
}

void destroyEvents() {
    events().clear();
}

} // namespace cudabeans

using namespace cudabeans;

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *handle, unsigned flags) {
    return call([&] {
        constexpr unsigned KNOWN =
            cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess;
        require(handle != nullptr && (flags & ~KNOWN) == 0);
        require((flags & cudaEventInterprocess) == 0 || (flags & cudaEventDisableTiming) != 0);
        *handle = events().add(std::make_shared<Event>());
        events()[*handle].flags = flags;
    });
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
    return cudaEventCreateWithFlags(event, 0);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return call([&] { events().remove(event); });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t handle, unsigned flags) {
    return call([&] {
        Stream &stream = streamOf(handle);
        require((flags & ~cudaEventRecordExternal) == 0);
        if (isCapturing(stream)) {
            captureRecord(stream, event, flags == cudaEventRecordExternal);
        } else {
            require(flags == 0, cudaErrorIllegalState);
            record(events()[event], stream);
        }
    });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    return cudaEventRecordWithFlags(event, stream, 0);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t handle, cudaEvent_t event, unsigned flags) {
    return call([&] {
        Stream &stream = streamOf(handle);
        require((flags & ~cudaEventWaitExternal) == 0);
        if (isCapturing(stream) || events()[event].point.capture != nullptr) {
            captureWait(stream, event, flags == cudaEventWaitExternal);
        } else {
            append(stream, nullptr, events()[event].task);
        }
    });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    return call([&] { waitFor(uncaptured(event).task); });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return call([&] {
        require(isDone(uncaptured(event).task), cudaErrorNotReady);
        showOutputAndFault();
    });
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
    return call([&] {
        for (cudaEvent_t handle : {start, end}) {
            const Event &event = events()[handle];
            refuseCapturedEvent(event);
            require(event.time != nullptr && (event.flags & cudaEventDisableTiming) == 0,
                    cudaErrorInvalidResourceHandle);
        }
        require(isDone(events()[start].task) && isDone(events()[end].task), cudaErrorNotReady);
        give(milliseconds, s64(*events()[end].time - *events()[start].time) / 1e6);
    });
}
