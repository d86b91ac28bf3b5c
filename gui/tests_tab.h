#pragma once

#include "record/record.h"
#include "table_view.h"

class QLabel;
class QPushButton;

namespace vrs {

/// Every memory test with a tick box, what it does, and how it went.
class TestsTab : public QWidget {
    Q_OBJECT
public:
    TestsTab();

    void tick(const std::vector<std::string>& tests);
    [[nodiscard]] std::vector<std::string> ticked() const;
    void showRecord(const RunRecord& record);
    void setRunning(bool running);

signals:
    void loopRequested(const std::string& test);

private:
    class Model;

    Model* model_;
    TableView* table_;
    QLabel* purpose_;
    QPushButton* loop_;
};

} // namespace vrs
