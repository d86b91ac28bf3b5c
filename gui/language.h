#pragma once

#include <QString>
#include <vector>

namespace vrs {

struct Language {
    /// Also the name of its files in `translations`.
    const char* code;
    const char* ownName;
};

const std::vector<Language>& languages();

/// Makes the window and the reports speak this language; for any other code, the system's, or else English.
void installLanguage(const QString& code);
QString installedLanguage();

} // namespace vrs
