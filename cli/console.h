#pragma once

#include "base/clock.h"
#include "options.h"
#include "report/reports.h"

#include <cstdio>
#include <map>
#include <set>

namespace vrs {

bool print(std::FILE* stream, std::string_view text);
void printError(std::string_view message);

/// Text for people: a progress bar on a terminal, plain lines in a pipe.
class Console {
public:
    /// It prints to standard error if a report takes standard output.
    explicit Console(const Options& options);

    /// With --quiet, this prints nothing.
    void line(const std::string& text);
    /// Tells what is new since the last call.
    void showProgress(const Records& records);
    void showResult(const RunRecord& record);
    /// Several cards end on a count and a table.
    void showResults(const Records& records);

private:
    void lineOnce(const std::string& key, const std::string& text);
    void showSteps(const RunRecord& record, const std::string& who);
    void clearBar();
    void showFocus(const RunRecord& record, const std::string& who);

    std::FILE* stream_;
    unsigned columns_;
    bool beeps_;
    bool quiet_;
    bool showsPasses_;
    bool barShown_ = false;
    /// For each device in Focus: the second that was last shown, and whether it had errors.
    std::map<std::string, std::pair<int, bool>> focusShown_;
    std::set<std::string> told_;
    Clock clock_;
    double lastProgressLine_ = 0;
};

} // namespace vrs
