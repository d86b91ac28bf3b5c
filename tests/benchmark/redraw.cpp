// Measures how long the window takes to show each update of a run that has gone on for 72 hours.
#include "base/clock.h"
#include "base/text.h"
#include "main_window.h"
#include "supervisor/worker.h"
#include "synthetic_run.h"

#include <QApplication>
#include <QPushButton>
#include <QTemporaryDir>
#include <QTest>

#include <cstdio>

using namespace vrs;

namespace {

Records threeDaysSoFar(bool errors) {
    Records records(1);
    SyntheticRun{.seconds = 72 * 3600, .constantErrors = errors}.play([&](const Event& event) {
        if (!std::holds_alternative<RunEnded>(event.data))
            records[0].apply(event);
    });
    return records;
}

void timeUpdates(MainWindow& window, Records& records, const QString& page) {
    std::array<double, 15> seconds{};
    for (auto& taken : seconds) {
        records[0].seconds += 1;
        Clock clock;
        // The controller hands over a copy.
        emit window.findChild<Controller*>()->recordsChanged(Records(records));
        // A plot is redrawn in one turn of the event loop, and painted in the next.
        for (int turn = 0; turn < 3; ++turn)
            QApplication::processEvents();
        taken = clock.seconds();
    }
    std::ranges::sort(seconds);
    fmt::print("  {}: median {:.0f} ms, longest {:.0f} ms\n", page.toStdString(), seconds[seconds.size() / 2] * 1000,
               seconds.back() * 1000);
}

} // namespace

int main(int argc, char** argv) try {
    serveIfWorker(argc, argv);
    const QTemporaryDir data;
    qputenv("XDG_DATA_HOME", data.path().toUtf8());
    const QApplication application(argc, argv);
    MainWindow window;
    window.show();
    if (!QTest::qWaitForWindowExposed(&window))
        throw std::runtime_error("The window did not appear.");
    auto* details = window.findChild<QPushButton*>("details");
    auto* tabs = window.findChild<DetailsTabs*>();
    for (const bool errors : {false, true}) {
        fmt::print("72 hours {} errors\n", errors ? "with" : "without");
        auto records = threeDaysSoFar(errors);
        details->setChecked(false);
        timeUpdates(window, records, "Overview");
        details->setChecked(true);
        for (int tab = 0; tab < tabs->count(); ++tab) {
            tabs->setCurrentIndex(tab);
            timeUpdates(window, records, tabs->tabText(tab).remove('&'));
        }
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
