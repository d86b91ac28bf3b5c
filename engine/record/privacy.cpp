#include "record/privacy.h"

#include <regex>

namespace vrs {

std::vector<RunRecord> withoutIdentity(std::vector<RunRecord> records) {
    for (auto& record : records) {
        record.card.serial = record.start.device.uuid = record.start.host = "";
        record.start.device.answers.erase("uuid");
        // Paths and build logs hold the names of users and computers.
        static const std::regex path(R"([^\s']*[/\\].*?(: |'|$))");
        static const std::regex uuid(R"((GPU|MIG)-[0-9a-f-]+|[0-9a-f]{8}(-[0-9a-f]{4,12}){4})", std::regex::icase);
        for (auto* cause : {&record.end.cause, &record.start.device.problem}) {
            cause->values.erase("log");
            cause->values.erase("path");
            for (const ValueName name : std::array<ValueName, 2>{"text", "what"})
                if (cause->values.has(name))
                    cause->values.set(
                        name,
                        std::regex_replace(std::regex_replace(cause->values.text(name).substr(0, 2000), path, "PATH$1"),
                                           uuid, "UUID"));
        }
        for (auto& notice : record.notices)
            notice.values.erase("path");
    }
    return records;
}

} // namespace vrs
