#include "language.h"

#include "base/text.h"

#include <QCoreApplication>
#include <QLocale>
#include <QTranslator>
#include <algorithm>

namespace vrs {
namespace {

// One catalogue serves the window's tr() and the engine's say(), so it has no contexts.
class Catalogue : public QTranslator {
public:
    QString translate(const char* /*context*/, const char* english, const char* /*comment*/, int count) const override {
        return QTranslator::translate("", english, nullptr, count);
    }
};

struct Installed {
    Catalogue ours;
    QTranslator qts;
    QString code = "en";
};

Installed& installed() {
    static Installed all;
    return all;
}

QString systemLanguage() {
    const QLocale system(QLocale::system().uiLanguages().value(0));
    const auto found = std::ranges::find_if(languages(), [&](const Language& language) {
        const QLocale offered(language.code);
        return offered.language() == system.language() && offered.script() == system.script();
    });
    return found != languages().end() ? found->code : "en";
}

std::string translated(const char* english, std::optional<std::uint64_t> count) {
    // Qt takes an int. The form of a large number depends only on its last digits.
    const int shortened = count ? static_cast<int>(*count < 1000 ? *count : 1000 + *count % 1000) : -1;
    return installed().ours.translate("", english, nullptr, shortened).toStdString();
}

} // namespace

const std::vector<Language>& languages() {
    static const std::vector<Language> all{{"en", "English"}, {"ru", "Русский"}, {"zh_CN", "简体中文"}};
    return all;
}

void installLanguage(const QString& code) {
    auto& [ours, qts, current] = installed();
    current = std::ranges::count(languages(), code, [](const Language& one) { return QString(one.code); }) > 0
                  ? code
                  : systemLanguage();
    // English has no files, and a translator that fails to load is empty.
    for (const auto& [translator, name] : {std::pair<QTranslator*, QString>(&ours, ""), {&qts, "qtbase_"}}) {
        QCoreApplication::removeTranslator(translator);
        if (translator->load(":/translations/" + name + current + ".qm"))
            QCoreApplication::installTranslator(translator);
    }
    setTranslator(translated);
}

QString installedLanguage() {
    return installed().code;
}

} // namespace vrs
