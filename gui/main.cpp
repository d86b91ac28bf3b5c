#include "main_window.h"
#include "supervisor/worker.h"
#include "system/host.h"

#include <QApplication>
#include <QFont>
#include <QTimer>

#include <clocale>
#include <cstdlib>
#include <utility>

namespace {

std::atomic<bool> quitRequested;
vrs::MainWindow* openWindow = nullptr;

void endOpenRun() {
    if (auto* window = std::exchange(openWindow, nullptr))
        window->shutDown();
}

} // namespace

int main(int argc, char** argv) {
    vrs::serveIfWorker(argc, argv);
    const QApplication application(argc, argv);
    QApplication::setApplicationName("VRAMscope");
    QApplication::setDesktopFileName("vramscope");
    QApplication::setWindowIcon(QIcon(":/vramscope.png"));
    // Wine gives this alias as its font. Qt does not know it, and would take any font, even one for formulas.
    QFont::insertSubstitutions("MS Shell Dlg", {"Tahoma", "DejaVu Sans"});
    // Qt adopts the user's locale, and some OpenCL compilers then misread numbers.
    std::setlocale(LC_NUMERIC, "C");

    vrs::MainWindow window;
    openWindow = &window;
    // At log-off Windows ends the program right after aboutToQuit, and Qt calls exit when the X server goes.
    QObject::connect(qApp, &QApplication::aboutToQuit, endOpenRun);
    std::atexit(endOpenRun);
    vrs::onStopSignal([] { quitRequested = true; });
    QTimer signalWatch;
    signalWatch.callOnTimeout([] {
        if (quitRequested)
            QApplication::exit();
    });
    signalWatch.start(200);

    window.show();
    const int exitCode = QApplication::exec();
    endOpenRun();
    return exitCode;
}
