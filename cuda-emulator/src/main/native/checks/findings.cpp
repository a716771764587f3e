#include "checks/findings.h"

#include "core/positions.h"
#include "core/process.h"
#include "core/report.h"

#include <cstdlib>
#include <execinfo.h>
#include <fcntl.h>
#include <map>
#include <set>

namespace cudabeans {
namespace {

constexpr int TRACE_DEPTH = 48;

const char *const KIND_NAMES[] = {"out-of-bounds", "use-after-free", "misaligned",
                                  "race",          "uninitialized",  "barrier-divergence",
                                  "host-pointer",  "device-pointer", "leak"};

// A host's line is worked out only if it is printed, since that takes a process.
struct Line {
    std::string where;
    std::vector<void *> trace;
    bool precedesAtomic = false;
};

struct Findings {
    Place add(const std::string &key, Line line) {
        auto [entry, fresh] = placesByKey.try_emplace(key, lines.size());
        if (fresh) {
            lines.push_back(std::move(line));
        }
        return entry->second;
    }

    const std::string &whereIs(Place place) {
        Line &line = lines[place];
        if (!line.trace.empty()) {
            line.where = usersPositionIn(line.trace);
            line.trace.clear();
        }
        return line.where;
    }

    std::vector<Line> lines{1};
    std::map<std::string, Place> placesByKey;
    std::map<std::tuple<Kind, Place, Place>, Finding> all;
    std::vector<Finding *> unpublished;
    std::set<std::string> published;
};

Findings &findings() {
    static Findings *only = new Findings;
    return *only;
}

const char *checkSetting() {
    const char *setting = getenv("CUDABEANS_CHECK");
    return setting == nullptr ? "" : setting;
}

void print(const Finding &finding, bool final) {
    std::string text = KIND_NAMES[int(finding.kind)] + (": " + finding.text);
    if (finding.threads > 1) {
        text +=
            format(" [%s%s]", plural(finding.threads, "thread").c_str(), final ? "" : " so far");
    }
    std::string lines = lineOfReport(findings().whereIs(finding.place), "error", text);
    for (const Finding::Note &note : finding.notes) {
        if (!findings().whereIs(note.place).empty()) {
            lines += lineOfReport(findings().whereIs(note.place), "note", note.text);
        }
    }
    fflush(stdout);
    fputs(lines.c_str(), stderr);
    if (checkSetting()[0] == '/') {
        File(open(checkSetting(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600)).write(lines);
    }
}

} // namespace

bool isCheckingAskedFor() {
    return checkSetting()[0] != 0 && std::string(checkSetting()) != "0";
}

const bool checking = isCheckingAskedFor();

Place placeAt(const std::string &where) {
    return findings().add(where, {where, {}});
}

Place placeOfCaller(const void *faulting) {
    void *frames[TRACE_DEPTH];
    int depth = backtrace(frames, TRACE_DEPTH);
    // Unlike the others, this one is not the address after an instruction.
    for (int i = 0; i < depth; i++) {
        frames[i] = static_cast<char *>(frames[i]) + (frames[i] == faulting);
    }
    return findings().add(std::string(reinterpret_cast<char *>(frames), depth * sizeof *frames),
                          {"", std::vector<void *>(frames, frames + depth)});
}

Place placeOfHostCall() {
    ChecksLock locked;
    return placeOfCaller();
}

void notePreludeToAtomic(Place place) {
    findings().lines[place].precedesAtomic = true;
}

void Finding::count(u32 block, u32 rank) {
    if (block != latestBlock) {
        latestBlock = block;
        inLatestBlock.reset();
    }
    threads += !inLatestBlock[rank];
    inLatestBlock[rank] = true;
}

Finding &findingAt(Kind kind, Place place, Place other) {
    auto [entry, fresh] =
        findings().all.try_emplace({kind, std::min(place, other), std::max(place, other)});
    if (fresh) {
        entry->second.kind = kind;
        entry->second.place = place;
        findings().unpublished.push_back(&entry->second);
    }
    return entry->second;
}

void publishFindings(bool launchIsOver) {
    Findings &state = findings();
    for (Finding *finding : state.unpublished) {
        if (state.lines[finding->readAgainstAtomic].precedesAtomic) {
            continue;
        }
        // Many traces lead to one line, as those of a function that is called from two places.
        std::string key = KIND_NAMES[int(finding->kind)] + state.whereIs(finding->place);
        if (state.published.insert(key).second) {
            print(*finding, launchIsOver);
        }
    }
    state.unpublished.clear();
}

std::string publishFreshFinding() {
    ChecksLock locked;
    size_t before = findings().published.size();
    const Finding *latest =
        findings().unpublished.empty() ? nullptr : findings().unpublished.back();
    publishFindings(false);
    return findings().published.size() == before
               ? ""
               : KIND_NAMES[int(latest->kind)] + (": " + latest->text);
}

bool hasPublishedFindings() {
    return !findings().published.empty();
}

std::string positionOf(Place place) {
    return findings().whereIs(place);
}

std::string plural(u64 count, const char *noun) {
    return format("%llu %s%s", static_cast<unsigned long long>(count), noun, count == 1 ? "" : "s");
}

bool reportFault(cb_fault fault, const std::string &where, Place launch, const std::string &text) {
    Kind kind;
    switch (fault) {
    case CB_BAD_ADDRESS:
    case CB_OUTSIDE_SURFACE:
        kind = Kind::OUT_OF_BOUNDS;
        break;
    case CB_MISALIGNED:
        kind = Kind::MISALIGNED;
        break;
    case CB_BAD_OBJECT:
    case CB_BAD_FREE:
        kind = Kind::USE_AFTER_FREE;
        break;
    case CB_BAD_BARRIER:
    case CB_BAD_MASK:
    case CB_PARTIAL_WARP:
    case CB_DEADLOCK:
        kind = Kind::BARRIER_DIVERGENCE;
        break;
    default:
        return false;
    }
    ChecksLock locked;
    findingAt(kind, isUsersPosition(where) ? placeAt(where) : launch).text = text;
    publishFindings();
    return true;
}

} // namespace cudabeans
