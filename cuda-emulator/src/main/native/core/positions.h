// From the addresses of instructions to FILE:LINE. The result is empty where that is not known.
#pragma once

#include <string>
#include <vector>

namespace cudabeans {

// Whether it is outside the toolkit, the system's headers and generated code.
bool isUsersPosition(const std::string &position);

// For an instruction of a compiled kernel.
std::string sourcePositionOf(const void *instruction);

// The innermost line of the user's among the return addresses of host code.
std::string usersPositionIn(const std::vector<void *> &trace);

} // namespace cudabeans
