// What can be done with a result: sharing it, and a note.
#pragma once

#include "message_line.h"
#include "services.h"

namespace vrs {

class ResultDialogs {
    Q_DECLARE_TR_FUNCTIONS(vrs::ResultDialogs)

public:
    /// Without what identifies the card, if the user has asked for that.
    static Records asShared(const Records& records, const QSettings& settings);
    /// Shows the picture of the run `shown`, and offers the ways to pass it on.
    static void share(const Records& records, std::size_t shown, QSettings& settings, MessageLine& messages);
    static void askForNote(const fs::path& journal, const std::string& note, Controller& controller,
                           MessageLine& messages);
};

/// Calls `act` after Yes. Cancel is the default.
void askFirst(QWidget* parent, const QString& question, const std::function<void()>& act);

} // namespace vrs
