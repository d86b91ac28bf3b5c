#pragma once

#include "record/record.h"

#include <QFrame>

class QGridLayout;
class QLabel;

namespace vrs {

/// The selected card, before it is tested.
class CardView : public QFrame {
    Q_OBJECT

public:
    CardView();
    void showCard(const RunRecord& inspection, const QString& lastResult);

private:
    QLabel* name_;
    QGridLayout* grid_;
};

} // namespace vrs
