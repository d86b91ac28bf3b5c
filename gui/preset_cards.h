#pragma once

#include <QButtonGroup>
#include <QWidget>

#include <string>

namespace vrs {

/// The three usual tests, as large buttons.
class PresetCards : public QWidget {
    Q_OBJECT

public:
    PresetCards();
    /// None is marked for any other preset.
    void mark(const std::string& preset);

signals:
    void chosen(const std::string& preset);

private:
    QButtonGroup buttons_;
};

} // namespace vrs
