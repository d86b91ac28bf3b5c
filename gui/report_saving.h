#pragma once

#include "report/reports.h"

#include <QCoreApplication>
#include <QSettings>
#include <functional>

class QWidget;

namespace vrs {

struct SavedFormat {
    QString filter;
    QString suffix;
    std::function<std::string()> content;
    /// Keeps the suggested name apart from that of another format with the same suffix.
    QString nameEnding{};
};

class ReportSaving {
    Q_DECLARE_TR_FUNCTIONS(vrs::ReportSaving)

public:
    /// `records` is called when the user confirms, so a run that is still going is saved as it is then.
    static std::vector<SavedFormat> formatsOf(const std::function<Records()>& records);
    /// Where the last file was saved.
    static QString folder(const QSettings& settings);
    static QString nameFor(const RunRecord& record);

    /// Asks where to save and as what, without blocking. Unless the user cancels, `done` gets the file and, if it could
    /// not be saved, the reason.
    static void ask(QWidget* parent, QSettings& settings, const QString& name, const std::vector<SavedFormat>& formats,
                    std::function<void(const QString& file, const QString& failure)> done);
};

} // namespace vrs
