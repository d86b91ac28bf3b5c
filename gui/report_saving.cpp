#include "report_saving.h"

#include "base/text.h"
#include "journal/journal.h"
#include "theme.h"

#include <QDateTime>
#include <QFileDialog>
#include <QRegularExpression>
#include <QStandardPaths>

namespace vrs {
namespace {

struct SavedFormat {
    QString filter;
    QString suffix;
    std::string (*write)(const Records&);
};

std::vector<SavedFormat> savedFormats() {
    return {{ReportSaving::tr("HTML report (*.html)"), "html", htmlReport},
            {ReportSaving::tr("CSV of the results (*.csv)"), "csv", resultsCsv},
            {ReportSaving::tr("CSV of the sampled errors (*.csv)"), "csv", errorsCsv},
            {ReportSaving::tr("CSV of the sensors (*.csv)"), "csv", sensorsCsv},
            {ReportSaving::tr("JSON (*.json)"), "json", jsonReport}};
}

SavedFormat formatOfFilter(const QString& filter) {
    const auto all = savedFormats();
    const auto found = std::ranges::find(all, filter, &SavedFormat::filter);
    return found != all.end() ? *found : all.front();
}

// Someone who types "results.csv" means CSV, whatever the list below the name says.
SavedFormat formatOf(const QString& file, const QString& filter) {
    auto all = savedFormats();
    all.insert(all.begin(), formatOfFilter(filter));
    const auto found = std::ranges::find(all, QFileInfo(file).suffix().toLower(), &SavedFormat::suffix);
    return found != all.end() ? *found : all.front();
}

QString suggestedName(const RunRecord& record) {
    const auto device = qs(record.start.device.name).replace(QRegularExpression("[^A-Za-z0-9]+"), "-").left(40);
    return QString("VRAMscope-%1%2-%3")
        .arg(record.simulated() ? "SIMULATED-" : "", device,
             QDateTime::fromSecsSinceEpoch(record.start.unixSeconds).toString("yyyy-MM-dd-HHmm"));
}

} // namespace

void ReportSaving::ask(QWidget* parent, QSettings& settings, const Records& records,
                       std::function<void(bool, const QString&)> tell) {
    const auto documents = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
    auto* dialog = new QFileDialog(parent, tr("Save report"), settings.value("report_folder", documents).toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
#ifndef _WIN32
    // Linux desktops' own dialogs add the suffix only after they have asked about overwriting.
    dialog->setOption(QFileDialog::DontUseNativeDialog);
#endif
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    QStringList filters;
    for (const auto& format : savedFormats())
        filters << format.filter;
    dialog->setNameFilters(filters);
    dialog->setDefaultSuffix("html");
    dialog->selectFile(suggestedName(records.front()) + ".html");
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog,
                     [dialog](const QString& filter) { dialog->setDefaultSuffix(formatOfFilter(filter).suffix); });
    QObject::connect(dialog, &QFileDialog::accepted, parent, [dialog, &settings, &records, done = std::move(tell)] {
        const auto file = dialog->selectedFiles().value(0);
        try {
            requireNoJournal(pathOf(file.toStdString()));
            writeAtomically(pathOf(file.toStdString()), formatOf(file, dialog->selectedNameFilter()).write(records));
            settings.setValue("report_folder", QFileInfo(file).path());
            done(true, tr("Saved %1").arg(QDir::toNativeSeparators(file)));
        } catch (const FileError& error) {
            done(false, tr("The report could not be saved. %1").arg(qs(plainText(error.what()))));
        }
    });
    dialog->open();
}

} // namespace vrs
