// Memory that is allocated and freed in the order of a stream or a graph.
#pragma once

#include "api/streams.h"

namespace cudabeans {

struct Pool;

// Device memory that lasts for as long as any work, graph or the program itself still holds it.
class Loan {
public:
    Loan(size_t bytes, std::shared_ptr<Pool> pool);
    Loan(const Loan &) = delete;
    ~Loan();

    const std::shared_ptr<Pool> pool;
    const size_t bytes;
    u64 address;
};

using LoanPointer = std::shared_ptr<Loan>;

// A node that allocates or frees. Its address is fixed when the node is made.
class MemoryOperation : public Operation {
public:
    MemoryOperation(cudaGraphNodeType kind, LoanPointer loan) : loan(std::move(loan)), kind(kind) {}
    void run() override {}
    cudaGraphNodeType type() const override {
        return kind;
    }

    const LoanPointer loan;

private:
    const cudaGraphNodeType kind;
};

LoanPointer newGraphLoan(size_t bytes);
LoanPointer graphLoanAt(u64 address);

OperationPointer allocationNode(size_t bytes);
OperationPointer freeingNode(void *pointer);

// Between these two, the program may use the memory.
void handOut(const LoanPointer &loan);
LoanPointer takeBack(u64 address); // null if it is not out
bool isOut(u64 address);

void trimPoolsToThresholds();
void destroyPools();

} // namespace cudabeans
