#pragma once

#include "report/reports.h"
#include "system/files.h"

namespace vrs {

/// Where each report goes: nowhere if empty, standard output if "-".
struct Outputs {
    std::string html;
    std::string csv;
    std::string summaryCsv;
    std::string errorsCsv;
    std::string sensorsCsv;
    std::string json;
    std::string prometheus;
    /// Leave out what identifies the card and the computer.
    bool isPrivate = false;
    /// See Assessment::exitCode.
    bool strict = false;

    [[nodiscard]] bool useStandardOutput() const;
    [[nodiscard]] Records asShown(Records records) const;
    /// Throws unless each can be written without overwriting another, or one of `journals`.
    void check(const std::vector<fs::path>& journals, bool mustBeWritable = true) const;
    /// Streams are standard output, pipes and devices, which are written only once.
    [[nodiscard]] std::pair<Outputs, Outputs> filesAndStreams() const;
    /// Without the files that exist and are anything but our own report of a pass, which a refused command must spare.
    [[nodiscard]] Outputs replaceableByRefusal() const;
    /// Says nothing, and leaves no earlier result behind even where it cannot write.
    void replace(const Records& records) const;
    /// Writes all that it can, and says on standard error what it cannot. False if any failed.
    [[nodiscard]] bool write(const Records& records) const;
    [[nodiscard]] bool write(const Fleet& fleet) const;
    /// The HTML is the comparison sheet, the metrics are the later run's, and the other reports hold both runs.
    [[nodiscard]] bool write(const Records& earlier, const Records& later,
                             const std::vector<Comparison>& comparisons) const;
    /// The worst verdict's. A pass whose report was lost gives 2, since a script would otherwise read a stale file.
    [[nodiscard]] int exitCode(const RunRecord& worst, bool reportsWritten) const;
};

/// Held from reading a file of metrics to writing it. Null if it could not be had.
std::unique_ptr<AppendFile> lockMetrics(const fs::path& file);

} // namespace vrs
