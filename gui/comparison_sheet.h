#pragma once

#include "message_line.h"
#include "wording/comparison.h"

class QPagedPaintDevice;

namespace vrs {

/// One card's page of a comparison, as the window shows and prints it.
class ComparisonSheet : public QWidget {
    Q_OBJECT

public:
    explicit ComparisonSheet(const Comparison& comparison);

    /// Shows the pages in a window of their own, from which they can be printed or saved.
    static void present(const Records& before, const Records& after, const QSettings& settings, MessageLine& messages);

private:
    static void print(const std::vector<Comparison>& comparisons, QPagedPaintDevice& paper);
    static std::string asPdf(const std::vector<Comparison>& comparisons);
};

} // namespace vrs
