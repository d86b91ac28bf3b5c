#include "report_saving.h"

#include "base/text.h"
#include "journal/journal.h"
#include "journal/journal_codec.h"
#include "theme.h"

#include <QDateTime>
#include <QFileDialog>
#include <QMessageBox>
#include <QRegularExpression>
#include <QStandardPaths>

namespace vrs {
namespace {

SavedFormat formatOfFilter(const std::vector<SavedFormat>& all, const QString& filter) {
    const auto found = std::ranges::find(all, filter, &SavedFormat::filter);
    return found != all.end() ? *found : all.front();
}

// Someone who types "results.csv" means CSV, whatever the list below the name says.
SavedFormat formatOf(std::vector<SavedFormat> all, const QString& file, const QString& filter) {
    all.insert(all.begin(), formatOfFilter(all, filter));
    const auto found = std::ranges::find(all, QFileInfo(file).suffix().toLower(), &SavedFormat::suffix);
    return found != all.end() ? *found : all.front();
}

} // namespace

std::vector<SavedFormat> ReportSaving::formatsOf(const std::function<Records()>& records) {
    const auto as = [&](std::string (*write)(const Records&)) { return [=] { return write(records()); }; };
    return {{tr("HTML report (*.html)"), "html", as(htmlReport)},
            {tr("CSV of the results (*.csv)"), "csv", as(resultsCsv)},
            {tr("CSV of the sampled errors (*.csv)"), "csv", as(errorsCsv), "-errors"},
            {tr("CSV of the sensors (*.csv)"), "csv", as(sensorsCsv), "-sensors"},
            {tr("JSON (*.json)"), "json", as(jsonReport)},
            {tr("CSV with a row for each card (*.csv)"), "csv", as(summaryCsv), "-cards"},
            {tr("The result itself, to open in VRAMscope (*.jsonl)"), "jsonl", as(encodeSnapshots)}};
}

QString ReportSaving::nameFor(const RunRecord& record) {
    const auto device = qs(record.start.device.name).replace(QRegularExpression("[^A-Za-z0-9]+"), "-").left(40);
    return QString("VRAMscope-%1%2-%3")
        .arg(record.simulated()   ? "SIMULATED-"
             : record.isForeign() ? "someone-elses-"
                                  : "",
             device, QDateTime::fromSecsSinceEpoch(record.start.unixSeconds).toString("yyyy-MM-dd-HHmm"));
}

QString ReportSaving::folder(const QSettings& settings) {
    return settings.value("report_folder", QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation))
        .toString();
}

void ReportSaving::ask(QWidget* parent, QSettings& settings, const QString& name,
                       const std::vector<SavedFormat>& formats,
                       std::function<void(const QString&, const QString&)> done) {
    auto* dialog = new QFileDialog(parent, tr("Save as"), folder(settings));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    QStringList filters;
    for (const auto& format : formats)
        filters << format.filter;
    dialog->setNameFilters(filters);
#ifdef _WIN32
    // Windows' dialog adds the suffix itself. Once it is open, Qt would give it any new name as a path with slashes.
    dialog->setDefaultSuffix(formats.front().suffix);
    dialog->selectFile(name);
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [dialog, formats](const QString& filter) {
        dialog->setDefaultSuffix(formatOfFilter(formats, filter).suffix);
    });
#else
    // With a default suffix, Linux's dialog would add it after asking about overwriting.
    dialog->selectFile(name + '.' + formats.front().suffix);
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [dialog, formats, name](const QString& filter) {
        const auto format = formatOfFilter(formats, filter);
        if (QFileInfo(dialog->selectedFiles().value(0)).fileName().startsWith(name))
            dialog->selectFile(name + format.nameEnding + '.' + format.suffix);
    });
#endif
    QObject::connect(
        dialog, &QFileDialog::accepted, parent, [dialog, parent, &settings, formats, tell = std::move(done)] {
            auto file = dialog->selectedFiles().value(0);
            const auto format = formatOf(formats, file, dialog->selectedNameFilter());
            if (QFileInfo(file).suffix().isEmpty() && QFileInfo::exists(file += '.' + format.suffix) &&
                QMessageBox::question(parent, tr("Save as"),
                                      tr("A file with that name and suffix exists. Replace it?")) != QMessageBox::Yes)
                return;
            try {
                requireNoJournal(pathOf(file.toStdString()));
                writeAtomically(pathOf(file.toStdString()), format.content());
                settings.setValue("report_folder", QFileInfo(file).path());
                tell(file, {});
            } catch (const FileError& error) {
                tell(file, tr("The report could not be saved. %1").arg(qs(plainText(error.what()))));
            }
        });
    dialog->open();
}

} // namespace vrs
