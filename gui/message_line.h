#pragma once

#include "report_saving.h"
#include "theme.h"

#include <QTimer>

class QPushButton;

namespace vrs {

/// The line at the foot of a page that says what has just happened, such as a file being saved.
class MessageLine : public QWidget {
    Q_OBJECT

public:
    explicit MessageLine(QSettings& settings);

    /// Neutral news goes after a while. A failure stays until the user does something else, and a warning until the
    /// next message.
    void tell(Tone tone, const QString& text);
    /// Asks where to save, and tells how it went.
    void save(const QString& name, const std::vector<SavedFormat>& formats);

protected:
    bool eventFilter(QObject* target, QEvent* event) override;

private:
    QSettings& settings_;
    QLabel* text_ = paragraph();
    QPushButton* openSaved_;
    QString savedFile_;
    QTimer fading_;
};

} // namespace vrs
