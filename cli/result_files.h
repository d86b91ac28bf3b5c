#pragma once

#include "outputs.h"

namespace vrs {

/// The files that a test writes. From its start, none of them shows an earlier run's pass.
class ResultFiles {
public:
    ResultFiles(const Outputs& outputs, const Plan& plan);

    /// Until the cards are known, no pass in the metrics can be trusted. Now those of other cards are put back.
    void begin(const std::vector<DeviceInfo>& devices);
    void refuse(const std::string& reason);
    /// False if one could not be written, which is said on standard error.
    [[nodiscard]] bool finish(const Records& records);

private:
    void replace(const Records& records);
    void updateMetrics(const Records& records);

    Outputs files_;
    fs::path metrics_;
    Plan plan_;
    bool knowsCards_ = false;
    CardMetrics passesSetAside_;
};

} // namespace vrs
