#include "base/text.h"
#include "main_window.h"
#include "run/run.h"

#include <QApplication>
#include <QTranslator>

#include <clocale>

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QApplication::setApplicationName("VRAMscope");
    QApplication::setDesktopFileName("vramscope");
    QApplication::setWindowIcon(QIcon(":/vramscope.png"));
    // Qt adopts the user's locale, and some OpenCL compilers then misread numbers.
    std::setlocale(LC_NUMERIC, "C");

    for (const auto* catalogue : {"qtbase", "window", "engine"})
        if (auto* translation = new QTranslator(qApp);
            translation->load(QLocale(), catalogue, "_", QApplication::applicationDirPath() + "/translations"))
            QApplication::installTranslator(translation);
    vrs::setTranslator([](const char* english) { return qtTrId(english).toStdString(); });

    int exitCode = 0;
    {
        vrs::MainWindow window;
        window.show();
        exitCode = QApplication::exec();
    }
    if (vrs::driverThreadAbandoned())
        std::_Exit(exitCode);
    return exitCode;
}
