#include "api/streams.h"

#include "api/pools.h"
#include "graphs/capture.h"

#include <algorithm>

namespace cudabeans {
namespace {

constexpr int GREATEST_PRIORITY = -5;

struct Streams {
    Handles<cudaStream_t, Stream, cudaErrorInvalidResourceHandle> made;
    Stream legacy;

    // Those that were destroyed while they had work left.
    std::vector<std::shared_ptr<Stream>> leaving;

    // The tasks that a wait for the legacy stream, or for the whole device, is a wait for.
    std::vector<TaskPointer> lastTasks(bool nonBlockingToo) {
        std::vector<TaskPointer> tasks = {legacy.last};
        auto note = [&](Stream &stream) {
            if (!isDone(stream.last) && (nonBlockingToo || stream.flags != cudaStreamNonBlocking)) {
                tasks.push_back(stream.last);
            }
        };
        made.forEach(note);
        for (const auto &stream : leaving) {
            note(*stream);
        }
        return tasks;
    }
};

Streams &streams() {
    static Streams *only = new Streams;
    return *only;
}

struct ThreadsOwnStream {
    ~ThreadsOwnStream() {
        if (handle != nullptr) {
            cudaStreamDestroy(handle);
        }
    }

    cudaStream_t handle = nullptr;
};

thread_local ThreadsOwnStream ownStream;

class Callback : public Work {
public:
    Callback(cudaStream_t stream, cudaStreamCallback_t function, void *data)
        : stream(stream), function(function), data(data) {}

    void run() override {
        if (HostCode inside; !isExiting()) {
            function(stream, faultError(), data);
        }
    }

private:
    cudaStream_t stream;
    cudaStreamCallback_t function;
    void *data;
};

void awaitUnlocked(const TaskPointer &task) {
    if (!isDone(task)) {
        Unlocked meanwhile;
        await(task);
    }
}

// The legacy stream is not done before the blocking streams are.
std::vector<TaskPointer> endOf(cudaStream_t handle) {
    Stream &stream = streamOf(handle);
    refuseWaitInCapture(stream);
    refuseUnsafeCallInCapture();
    return stream.isLegacy() ? streams().lastTasks(false) : std::vector{stream.last};
}

void requireStreamAttribute(cudaStreamAttrID which) {
    require(
        which == cudaLaunchAttributeAccessPolicyWindow || which == cudaLaunchAttributePriority ||
        which == cudaLaunchAttributeSynchronizationPolicy ||
        which == cudaLaunchAttributeMemSyncDomainMap || which == cudaLaunchAttributeMemSyncDomain);
}

} // namespace

u64 freshHandle() {
    static u64 last = 0x1000;
    return last += 16;
}

bool Stream::isLegacy() const {
    return this == &streams().legacy;
}

Stream &streamOf(cudaStream_t handle) {
    if (handle == cudaStreamPerThread || (handle == nullptr && cb_default_stream_is_per_thread)) {
        if (!streams().made.has(ownStream.handle)) {
            ownStream.handle = streams().made.add(std::make_shared<Stream>());
        }
        return streams().made[ownStream.handle];
    }
    return handle == nullptr || handle == cudaStreamLegacy ? streams().legacy
                                                           : streams().made[handle];
}

TaskPointer append(Stream &stream, WorkPointer work, TaskPointer alsoAfter) {
    refuseWaitInCapture(stream);
    std::vector<TaskPointer> after;
    if (stream.isLegacy()) {
        after = streams().lastTasks(false);
    } else {
        after = {stream.last,
                 stream.flags == cudaStreamNonBlocking ? nullptr : streams().legacy.last};
    }
    if (alsoAfter != nullptr) {
        after.push_back(alsoAfter);
    }
    return stream.last = enqueue(std::move(work), after);
}

void submit(cudaStream_t handle, OperationPointer operation) {
    Stream &stream = streamOf(handle);
    if (isCapturing(stream)) {
        captureOperation(stream, std::move(operation));
    } else {
        append(stream, std::move(operation));
    }
}

void waitFor(TaskPointer task) {
    awaitUnlocked(task);
    trimPoolsToThresholds();
    showOutputAndFault();
}

void awaitDevice() {
    awaitUnlocked(enqueue(nullptr, streams().lastTasks(true)));
}

void waitForDevice() {
    awaitDevice();
    waitFor(nullptr);
}

void synchronize() {
    refuseUnsafeCallInCapture();
    waitForDevice();
}

void destroyStreams() {
    streams().made.clear();
    streams().leaving.clear();
}

HostCall::HostCall(const cudaHostNodeParams &parameters) : parameters(parameters) {
    require(parameters.fn != nullptr);
}

void HostCall::run() {
    if (HostCode inside; !hasFaulted() && !isExiting()) {
        parameters.fn(parameters.userData);
    }
}

} // namespace cudabeans

using namespace cudabeans;

// Every ready task runs at once, so priorities have nothing to decide.
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *handle, unsigned flags, int priority) {
    return call([&] {
        require(handle != nullptr && (flags & ~cudaStreamNonBlocking) == 0);
        auto stream = std::make_shared<Stream>();
        stream->flags = flags;
        stream->priority = std::clamp(priority, GREATEST_PRIORITY, 0);
        *handle = streams().made.add(stream);
    });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
    return cudaStreamCreateWithPriority(stream, flags, 0);
}

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
    return cudaStreamCreateWithFlags(stream, 0);
}

cudaError_t cudaStreamDestroy(cudaStream_t handle) {
    return call([&] {
        auto &leaving = streams().leaving;
        leaving.push_back(streams().made.share(handle));
        leaveCapture(*leaving.back());
        streams().made.remove(handle);
        leaving.erase(std::remove_if(leaving.begin(), leaving.end(),
                                     [](const auto &stream) { return isDone(stream->last); }),
                      leaving.end());
    });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
    return call([&] {
        giveIfAsked(least, 0);
        giveIfAsked(greatest, GREATEST_PRIORITY);
    });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority) {
    return call([&] { give(priority, streamOf(stream).priority); });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) {
    return call([&] { give(flags, streamOf(stream).flags); });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id) {
    return call([&] { give(id, streamOf(stream).id); });
}

extern "C" cudaError_t cudaStreamGetDevice(cudaStream_t stream, int *device) {
    return call([&] {
        streamOf(stream);
        give(device, 0);
    });
}

// These are hints about caches and waiting, which are only kept.
cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID which,
                                   const cudaStreamAttrValue *value) {
    return call([&] {
        requireStreamAttribute(which);
        streamOf(stream).attributes[which] = given(value);
    });
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID which,
                                   cudaStreamAttrValue *value) {
    return call([&] {
        requireStreamAttribute(which);
        give(value, streamOf(stream).attributes[which]);
        if (which == cudaLaunchAttributePriority) {
            value->priority = streamOf(stream).priority;
        }
    });
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from) {
    return call([&] { streamOf(to).attributes = streamOf(from).attributes; });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    return call([&] { waitFor(enqueue(nullptr, endOf(stream))); });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return call([&] {
        for (const TaskPointer &task : endOf(stream)) {
            require(isDone(task), cudaErrorNotReady);
        }
        showOutputAndFault();
    });
}

cudaError_t cudaDeviceSynchronize() {
    return call([] {
        refuseInAnyCapture();
        waitForDevice();
    });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
    return call([&] {
        submit(stream, std::make_shared<HostCall>(cudaHostNodeParams{function, data}));
    });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function, void *data,
                                  unsigned flags) {
    return call([&] {
        require(function != nullptr && flags == 0);
        append(streamOf(stream), std::make_shared<Callback>(stream, function, data));
    });
}
