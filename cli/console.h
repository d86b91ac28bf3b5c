#pragma once

#include "base/clock.h"
#include "report/reports.h"

#include <cstdio>
#include <set>

namespace vrs {

bool print(std::FILE* stream, std::string_view text);
void printError(std::string_view message);

/// Text for people: a progress bar on a terminal, plain lines in a pipe.
class Console {
public:
    /// Standard output may be taken by a report.
    explicit Console(bool useStandardError);

    void line(const std::string& text);
    /// Tells what is new since the last call.
    void showProgress(const Records& records);
    void showResult(const RunRecord& record);

private:
    void lineOnce(const std::string& key, const std::string& text);
    void clearBar();

    std::FILE* stream_;
    unsigned columns_;
    bool barShown_ = false;
    std::set<std::string> told_;
    Clock clock_;
    double lastProgressLine_ = 0;
};

} // namespace vrs
