#pragma once

#include "graphs/graph.h"

namespace cudabeans {

// The operation that an executable graph has for a node of the graph that it was made from.
OperationPointer operationIn(cudaGraphExec_t executable, cudaGraphNode_t node);

// The operation must be of the node's type. Launches that are under way keep the old one.
void replaceIn(cudaGraphExec_t executable, cudaGraphNode_t node, OperationPointer operation);

void destroyExecutables();

} // namespace cudabeans
