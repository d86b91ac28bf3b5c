#include "wording/pass_text.h"

#include "base/text.h"
#include "wording/facts.h"

#include <iterator>

namespace vrs {
namespace {

std::string gapText(Gap gap, const RunRecord& record) {
    const auto tested = record.coverage.bytesTested;
    switch (gap) {
    case Gap::SmallSize:
    case Gap::LowCoverage:
        return say("Only {} of {} was tested.", formatBytes(tested), formatBytes(record.start.device.memoryBytes));
    case Gap::FitsCache:
        return say("So little may stay in the GPU's cache, and never reach the memory chips.");
    case Gap::NoMemoryTest:
        return say("None of the chosen tests tries all of the memory.");
    case Gap::Tuning:
        return say("Tune measures bandwidth, and looks for only a few kinds of fault.");
    default:
        return say("The memory ran at {}, far below its working clock of {}, and most faults show only at speed.",
                   readingText(workingMemoryMegahertz(record), "MHz"),
                   readingText(record.card.maxMemoryMegahertz, "MHz"));
    }
}

} // namespace

std::string gapsText(const Assessment& assessment, const RunRecord& record) {
    std::vector<std::string> texts;
    std::ranges::transform(assessment.gaps, std::back_inserter(texts), [&](Gap gap) { return gapText(gap, record); });
    return joined(texts, " ");
}

bool testedMatrixUnits(const RunRecord& record) {
    return record.iterationsDone > 0 && std::ranges::any_of(record.rows, [](const TestRow& row) {
               return row.test == "matrix" && !row.unsupported;
           });
}

std::string beyondTestText(const Assessment& assessment, const RunRecord& record) {
    if (assessment.verdict != Verdict::Pass || record.start.device.kind == DeviceKind::Cpu)
        return {};
    return testedMatrixUnits(record) ? say("No test of this kind can see a GPU's display outputs, or its texture and "
                                           "video units. If the picture is still wrong, the cause may be one of those, "
                                           "or the driver, cable, monitor, power supply or game.")
                                     : say("This test did not cover a GPU's display outputs, or its matrix, texture "
                                           "and video units. If the picture is still wrong, the cause may be one of "
                                           "those, or the driver, cable, monitor, power supply or game.");
}

} // namespace vrs
