// Messages to the user, on standard error.
#pragma once

#include <string>

namespace cudabeans {

// The exit status of a program that the emulator cannot take further.
constexpr int GIVE_UP_STATUS = 70;

__attribute__((format(printf, 1, 2))) std::string format(const char *pattern, ...);

// Prints "PLACE: SEVERITY: TEXT". The place is FILE:LINE, or empty if there is none.
void report(const std::string &place, const char *severity, const std::string &text);

std::string lineOfReport(const std::string &place, const char *severity, const std::string &text);

// Reports an error and ends the program. An error code could be ignored, and then work that was
// never done would pass for done.
[[noreturn]] void giveUp(const std::string &text, const std::string &place = "");

[[noreturn]] void refuseFunction(const char *name);
[[noreturn]] void refuseLibrary(const char *library, const char *function);

// A kernel's name as it is in the source, without its parameters.
std::string readableName(const std::string &symbol);

// A variable's name without the function that declares it.
std::string readableVariable(const std::string &symbol);

} // namespace cudabeans
