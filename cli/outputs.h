#pragma once

#include "report/reports.h"

namespace vrs {

/// Where each report goes: nowhere if empty, standard output if "-".
struct Outputs {
    std::string html;
    std::string csv;
    std::string errorsCsv;
    std::string sensorsCsv;
    std::string json;

    [[nodiscard]] bool useStandardOutput() const;
    /// Throws unless each can be written without overwriting another, or one of `journals`.
    void check(const std::vector<fs::path>& journals) const;
    /// Writes all that it can, and says on standard error what it cannot. False if any failed.
    [[nodiscard]] bool write(const Records& records, const Fleet* fleet = nullptr) const;
};

/// The worst verdict's. A pass whose report was lost gives 2, since a script would otherwise read a stale file.
int exitCodeOf(const Records& records, bool reportsWritten);

} // namespace vrs
