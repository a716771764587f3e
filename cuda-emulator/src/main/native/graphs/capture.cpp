#include "graphs/capture.h"

#include "graphs/executable.h"

#include <algorithm>
#include <pthread.h>
#include <set>

namespace cudabeans {

struct Capture {
    GraphPointer graph;
    bool ownsGraph;
    cudaStreamCaptureMode mode;
    std::vector<Stream *> streams; // the first began it; none are left once it has ended

    pthread_t thread = pthread_self();
    u64 id = freshHandle();
    bool spoilt = false;
};

namespace {

using CapturePointer = std::shared_ptr<Capture>;

thread_local cudaStreamCaptureMode modeOfThread = cudaStreamCaptureModeGlobal;

std::vector<CapturePointer> &activeCaptures() {
    static auto *all = new std::vector<CapturePointer>;
    return *all;
}

template <typename Test> void spoilWhere(Test disturbed, cudaError_t error) {
    bool any = false;
    for (const CapturePointer &capture : activeCaptures()) {
        if (disturbed(*capture)) {
            any = capture->spoilt = true;
        }
    }
    require(!any, error);
}

void requireOrSpoil(bool condition, Capture &capture, cudaError_t error) {
    capture.spoilt |= !condition;
    require(condition, error);
}

Capture &intactCaptureOf(const Stream &stream) {
    require(!stream.point.capture->spoilt, cudaErrorStreamCaptureInvalidated);
    return *stream.point.capture;
}

void addMissing(std::vector<cudaGraphNode_t> &nodes, const std::vector<cudaGraphNode_t> &more) {
    for (cudaGraphNode_t node : more) {
        if (std::find(nodes.begin(), nodes.end(), node) == nodes.end()) {
            nodes.push_back(node);
        }
    }
}

void begin(cudaStream_t handle, cudaGraph_t graph, std::vector<cudaGraphNode_t> dependencies,
           cudaStreamCaptureMode mode) {
    Stream &stream = streamOf(handle);
    require(unsigned(mode) <= cudaStreamCaptureModeRelaxed);
    require(!stream.isLegacy(), cudaErrorStreamCaptureUnsupported);
    require(!isCapturing(stream), cudaErrorIllegalState);
    auto capture = std::make_shared<Capture>(
        Capture{graph == nullptr ? newGraph() : graphOf(graph), graph == nullptr, mode, {&stream}});
    activeCaptures().push_back(capture);
    stream.point = {capture, std::move(dependencies)};
}

void end(CapturePointer capture, bool keepsGraph) {
    for (Stream *stream : capture->streams) {
        stream->point = {};
    }
    capture->streams.clear();
    if (!keepsGraph && capture->ownsGraph) {
        forgetGraph(capture->graph->handle);
    }
    capture->graph = nullptr;
    auto &active = activeCaptures();
    active.erase(std::find(active.begin(), active.end(), capture));
}

// Whether the first stream has waited for all that the others did.
bool isJoined(const Capture &capture) {
    std::set<cudaGraphNode_t> awaited;
    std::vector<cudaGraphNode_t> left = capture.streams[0]->point.nodes;
    while (!left.empty()) {
        cudaGraphNode_t node = left.back();
        left.pop_back();
        if (awaited.insert(node).second) {
            const auto &dependencies = nodeOf(node).dependencies;
            left.insert(left.end(), dependencies.begin(), dependencies.end());
        }
    }
    for (const Stream *stream : capture.streams) {
        for (cudaGraphNode_t node : stream->point.nodes) {
            if (awaited.count(node) == 0) {
                return false;
            }
        }
    }
    return true;
}

cudaStreamCaptureStatus statusOf(const Stream &stream) {
    if (stream.isLegacy()) {
        for (const CapturePointer &capture : activeCaptures()) {
            require(capture->streams[0]->flags == cudaStreamNonBlocking,
                    cudaErrorStreamCaptureImplicit);
        }
    }
    return !isCapturing(stream)           ? cudaStreamCaptureStatusNone
           : stream.point.capture->spoilt ? cudaStreamCaptureStatusInvalidated
                                          : cudaStreamCaptureStatusActive;
}

} // namespace

void captureOperation(Stream &stream, OperationPointer operation) {
    std::vector<cudaGraphNode_t> &nodes = stream.point.nodes;
    nodes = {intactCaptureOf(stream).graph->add(std::move(operation), nodes.data(), nodes.size())};
}

void captureRecord(Stream &stream, cudaEvent_t event, bool asNode) {
    intactCaptureOf(stream);
    if (asNode) {
        captureOperation(stream,
                         std::make_shared<EventMarker>(cudaGraphNodeTypeEventRecord, event));
    } else {
        eventOf(event)->point = stream.point;
    }
}

void captureWait(Stream &stream, cudaEvent_t handle, bool asNode) {
    if (asNode) {
        require(isCapturing(stream), cudaErrorIllegalState);
        return captureOperation(stream,
                                std::make_shared<EventMarker>(cudaGraphNodeTypeWaitEvent, handle));
    }
    const Event &event = *eventOf(handle);
    const CapturePointer &capture = event.point.capture;
    if (capture == nullptr) {
        return requireOrSpoil(event.time == nullptr, intactCaptureOf(stream),
                              cudaErrorStreamCaptureIsolation);
    }
    require(!capture->streams.empty());
    requireOrSpoil(!stream.isLegacy(), *capture, cudaErrorStreamCaptureImplicit);
    if (!isCapturing(stream)) {
        stream.point.capture = capture;
        capture->streams.push_back(&stream);
    }
    requireOrSpoil(stream.point.capture == capture, intactCaptureOf(stream),
                   cudaErrorStreamCaptureMerge);
    addMissing(stream.point.nodes, event.point.nodes);
}

void leaveCapture(Stream &stream) {
    if (CapturePointer capture = stream.point.capture) {
        auto &streams = capture->streams;
        if (streams[0] == &stream) {
            end(capture, false);
        } else {
            streams.erase(std::find(streams.begin(), streams.end(), &stream));
        }
    }
}

void refuseWaitInCapture(const Stream &stream) {
    if (isCapturing(stream)) {
        requireOrSpoil(false, *stream.point.capture, cudaErrorStreamCaptureUnsupported);
    }
    if (stream.isLegacy()) {
        spoilWhere(
            [](const Capture &capture) {
                return std::any_of(
                    capture.streams.begin(), capture.streams.end(),
                    [](Stream *member) { return member->flags == cudaStreamDefault; });
            },
            cudaErrorStreamCaptureImplicit);
    }
}

void refuseCapturedEvent(const Event &event) {
    if (const CapturePointer &capture = event.point.capture) {
        require(!capture->streams.empty());
        requireOrSpoil(false, *capture, cudaErrorCapturedEvent);
    }
}

void refuseUnsafeCallInCapture() {
    spoilWhere(
        [](const Capture &capture) {
            if (pthread_equal(capture.thread, pthread_self())) {
                return capture.mode != cudaStreamCaptureModeRelaxed &&
                       modeOfThread != cudaStreamCaptureModeRelaxed;
            }
            return capture.mode == cudaStreamCaptureModeGlobal &&
                   modeOfThread == cudaStreamCaptureModeGlobal;
        },
        cudaErrorStreamCaptureUnsupported);
}

void refuseInAnyCapture() {
    spoilWhere([](const Capture &) { return true; }, cudaErrorStreamCaptureUnsupported);
}

void destroyCapturesAndExecutables() {
    while (!activeCaptures().empty()) {
        end(activeCaptures().back(), false);
    }
    destroyExecutables();
}

} // namespace cudabeans

using namespace cudabeans;

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
    return call([&] { begin(stream, nullptr, {}, mode); });
}

#if CUDART_VERSION >= 12030
cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph,
                                          const cudaGraphNode_t *dependencies,
                                          const cudaGraphEdgeData *, size_t count,
                                          cudaStreamCaptureMode mode) {
    return call([&] {
        require(graph != nullptr && (dependencies != nullptr || count == 0));
        begin(stream, graph, {dependencies, dependencies + count}, mode);
    });
}
#endif

cudaError_t cudaStreamEndCapture(cudaStream_t handle, cudaGraph_t *graph) {
    return call([&] {
        Stream &stream = streamOf(handle);
        giveIfAsked(graph, nullptr);
        require(isCapturing(stream), cudaErrorIllegalState);
        CapturePointer capture = stream.point.capture;
        requireOrSpoil(capture->streams[0] == &stream, *capture, cudaErrorStreamCaptureUnmatched);
        bool rightThread = capture->mode == cudaStreamCaptureModeRelaxed ||
                           pthread_equal(capture->thread, pthread_self());
        cudaError_t error = !rightThread          ? cudaErrorStreamCaptureWrongThread
                            : capture->spoilt     ? cudaErrorStreamCaptureInvalidated
                            : !isJoined(*capture) ? cudaErrorStreamCaptureUnjoined
                                                  : cudaSuccess;
        cudaGraph_t made = capture->graph->handle;
        end(capture, error == cudaSuccess && graph != nullptr);
        require(error == cudaSuccess, error);
        giveIfAsked(graph, made);
    });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *status) {
    return call([&] { give(status, statusOf(streamOf(stream))); });
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t handle, cudaStreamCaptureStatus *status,
                                     unsigned long long *id, cudaGraph_t *graph,
                                     const cudaGraphNode_t **dependencies,
                                     CB_EDGE_DATA(const cudaGraphEdgeData **data) size_t *count) {
    return call([&] {
        const Stream &stream = streamOf(handle);
        give(status, statusOf(stream));
        if (*status == cudaStreamCaptureStatusActive) {
            giveIfAsked(id, stream.point.capture->id);
            giveIfAsked(graph, stream.point.capture->graph->handle);
            giveIfAsked(dependencies, stream.point.nodes.data());
            giveIfAsked(count, stream.point.nodes.size());
#if CUDART_VERSION >= 13000
            thread_local std::vector<cudaGraphEdgeData> ordinary;
            ordinary.resize(stream.point.nodes.size());
            giveIfAsked(data, ordinary.data());
#endif
        }
    });
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t handle, cudaGraphNode_t *nodes,
                                                CB_EDGE_DATA(const cudaGraphEdgeData *)
                                                    size_t count,
                                                unsigned flags) {
    return call([&] {
        Stream &stream = streamOf(handle);
        require(isCapturing(stream), cudaErrorIllegalState);
        require(flags <= cudaStreamSetCaptureDependencies && (nodes != nullptr || count == 0));
        std::vector<cudaGraphNode_t> wanted(nodes, nodes + count);
        for (cudaGraphNode_t node : wanted) {
            require(nodeOf(node).graph == intactCaptureOf(stream).graph.get());
        }
        if (flags == cudaStreamSetCaptureDependencies) {
            stream.point.nodes.clear();
        }
        addMissing(stream.point.nodes, wanted);
    });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode *mode) {
    return call([&] {
        require(unsigned(given(mode)) <= cudaStreamCaptureModeRelaxed);
        std::swap(*mode, modeOfThread);
    });
}
