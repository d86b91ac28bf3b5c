#pragma once

#include "diagnosis/assessment.h"
#include "run/run.h"
#include "synthetic_run.h"
#include "system/files.h"
#include "wording/notice_text.h"
#include "wording/verdict_text.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>

namespace vrs {

/// A fresh folder, with a space and non-Latin letters in its name, that goes away with this object.
struct Scratch {
    Scratch();
    ~Scratch();
    /// Writes a file, making its folders.
    fs::path put(const std::string& name, std::string_view content) const;

    fs::path folder;
};

/// Time passes in sleeps, at once, and by `tick` at each look.
class FakeClock : public Clock {
public:
    explicit FakeClock(double tick = 0) : tick_(tick) {}
    double seconds() override { return now_ += tick_; }
    void sleep(double duration) override { now_ += duration; }

private:
    double tick_;
    std::atomic<double> now_ = 0;
};

/// The CPU's OpenCL device. Throws if there is none, which fails the test.
const DeviceInfo& testDevice();

/// One iteration of a preset over a few MiB in buffers of 1 MiB, with holds that take no real time.
RunRequest smallRequest(const char* preset = "standard", std::uint64_t mebibytes = 2);
RunRecord recordOf(const RunRequest& request, const std::stop_token& stop = {}, const EventSink& watch = nullptr);
RunRecord recordOf(const SyntheticRun& run);

/// Joined by "+".
std::string findingIds(const RunRecord& record);

/// Requires what follows a marker line in a page of the manual to be `text`. VRAMSCOPE_UPDATE_DOCS=1 writes it there.
void expectPageEndsWith(const char* page, const std::string& text);

testing::AssertionResult contains(const std::string& text, const std::string& part);

} // namespace vrs
