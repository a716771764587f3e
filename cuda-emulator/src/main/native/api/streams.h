// Streams and events: what must be done before what.
#pragma once

#include "api/handles.h"
#include "core/queue.h"

namespace cudabeans {

struct Capture;

// Work that can also be a node of a graph.
class Operation : public Work {
public:
    virtual cudaGraphNodeType type() const = 0;
};

using OperationPointer = std::shared_ptr<Operation>;

// How far a stream or an event has come in a capture.
struct CapturePoint {
    std::shared_ptr<Capture> capture;
    std::vector<cudaGraphNode_t> nodes;
};

struct Stream {
    unsigned flags = 0;
    int priority = 0;
    u64 id = freshHandle();
    std::map<int, cudaStreamAttrValue> attributes;
    TaskPointer last;
    CapturePoint point;

    bool isLegacy() const;
};

struct Event {
    unsigned flags = 0;
    TaskPointer task;
    std::shared_ptr<u64> time; // null until it is recorded
    CapturePoint point;
};

// Null stands for the calling thread's stream in a program that was compiled for that.
Stream &streamOf(cudaStream_t handle);
std::shared_ptr<Event> eventOf(cudaEvent_t handle);

// Puts work at the end of the stream, which must not be capturing.
TaskPointer append(Stream &stream, WorkPointer work, TaskPointer alsoAfter = nullptr);

// Appends it, or makes it a node if the stream is capturing.
void submit(cudaStream_t stream, OperationPointer operation);

void record(Event &event, Stream &stream);

// Lets other host threads into the API meanwhile, so what was looked up before may be gone.
// Then shows what kernels printed, and ends the call if one has faulted.
void waitFor(TaskPointer task);

// The same for all streams, even during a capture.
void waitForDevice();

// Only waits.
void awaitDevice();

void destroyStreams();
void destroyEvents();

class HostCall : public Operation {
public:
    explicit HostCall(const cudaHostNodeParams &parameters);
    void run() override;
    cudaGraphNodeType type() const override {
        return cudaGraphNodeTypeHost;
    }

    const cudaHostNodeParams parameters;
};

} // namespace cudabeans
