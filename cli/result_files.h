#pragma once

#include "device/choice.h"
#include "outputs.h"

namespace vrs {

/// The files that a test writes. From its start, none of them shows an earlier run's pass.
class ResultFiles {
public:
    /// `soFar` is how the run ends if it gets no further.
    ResultFiles(const Outputs& outputs, const Plan& plan, const RunEnded& soFar = {});

    /// From now on these are the files, in place of the fewer that a refusal may replace.
    void take(const Outputs& outputs);
    /// Until the cards are known, each pass in the metrics reads as no verdict. Now those of other cards are put back,
    /// unless a card is missing, which may be any of them.
    void begin(const std::vector<DeviceInfo>& devices, const DeviceChoice& choice);
    /// For a run that checks nothing, and so casts no doubt on any card.
    void keepOtherCards() { knowsCards_ = true; }
    /// False if one could not be written, which is said on standard error.
    [[nodiscard]] bool finish(const Records& records);

private:
    void replace(const Records& records);
    void updateMetrics(const Records& records);

    Outputs files_;
    fs::path metrics_;
    Plan plan_;
    bool knowsCards_ = false;
    /// Which cards were asked for. The series of a missing one stays until these are found, or all are counted.
    std::string allotment_;
    bool countsAll_ = false;
    CardMetrics passesSetAside_;
};

} // namespace vrs
