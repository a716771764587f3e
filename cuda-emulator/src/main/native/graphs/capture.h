// Turning what is submitted to streams into a graph, and what a GPU forbids meanwhile.
#pragma once

#include "api/streams.h"

namespace cudabeans {

inline bool isCapturing(const Stream &stream) {
    return stream.point.capture != nullptr;
}

void captureOperation(Stream &stream, OperationPointer operation);
void captureRecord(Stream &stream, cudaEvent_t event, bool asNode);

// The stream, the event or both are in a capture.
void captureWait(Stream &stream, cudaEvent_t event, bool asNode);

// For a stream that is being destroyed.
void leaveCapture(Stream &stream);

// Each of these ends the API call with an error, and spoils the captures that it would disturb.
void refuseWaitInCapture(const Stream &stream);
void refuseCapturedEvent(const Event &event);
void refuseUnsafeCallInCapture();
void refuseInAnyCapture();

void destroyCapturesAndExecutables();
void destroyGraphs();

} // namespace cudabeans
