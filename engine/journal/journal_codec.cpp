#include "journal/journal_codec.h"

#include "journal/json_codec.h"
#include "journal/old_releases.h"

#include <exception>

namespace vrs {
namespace {

using namespace journal;

// FNV-1a. Each of its steps can be undone, so a change to any one byte always changes the result.
std::string sealFor(std::string_view body) {
    std::uint32_t sum = 2166136261;
    for (const char c : body)
        sum = (sum ^ static_cast<unsigned char>(c)) * 16777619;
    return fmt::format(R"(,"sum":"{:08x}"}})", sum);
}

std::string sealedLine(const OrderedJson& json) {
    auto body = textOfJson(json);
    body.pop_back();
    return body + sealFor(body) + '\n';
}

bool isSealed(std::string_view line) {
    line = line.substr(0, line.find_last_not_of("\r\n") + 1);
    const auto sealBytes = sealFor({}).size();
    return line.size() > sealBytes && line.ends_with(sealFor(line.substr(0, line.size() - sealBytes)));
}

template <std::size_t Index = 0>
std::optional<EventData> eventIn(const OrderedJson& line, std::size_t* unknownFields) {
    if (const auto found = line.find(eventNames[Index]); found != line.end())
        return decoded<std::variant_alternative_t<Index, EventData>>(*found, unknownFields);
    if constexpr (Index + 1 < eventNames.size())
        return eventIn<Index + 1>(line, unknownFields);
    return std::nullopt;
}

// Format 1 holds sentences where format 2 holds codes and values, and two totals that nothing reads.
void migrateFromFormat1(OrderedJson& line) {
    const auto notice = [](OrderedJson& old) {
        old["values"]["text"] = old.value("text", "");
        old.erase("text");
        old.erase("warning");
    };
    const auto ending = [](OrderedJson& old) {
        if (old.contains("detail"))
            old["cause"] = encoded(Cause::quoting(old["detail"].get<std::string>()));
        old.erase("detail");
    };
    for (const auto& totals : {"/errors/totals"_json_pointer, "/snapshot/errors"_json_pointer})
        for (const auto* unused : {"zeros", "ones"})
            if (line.contains(totals))
                line[totals].erase(unused);
    if (line.contains("notice"))
        notice(line["notice"]);
    if (line.contains("ended"))
        ending(line["ended"]);
    if (line.contains("/snapshot/end"_json_pointer))
        ending(line["snapshot"]["end"]);
    if (line.contains("/snapshot/notices"_json_pointer))
        std::ranges::for_each(line["snapshot"]["notices"], notice);
}

} // namespace

std::string encodeHeader(std::size_t runs) {
    return sealedLine({{"vramscope_journal", journalFormat}, {"runs", runs}});
}

std::string encodeEvent(std::size_t run, const Event& event, std::uint64_t lineNumber) {
    OrderedJson line{{"run", run}, {"at", event.seconds}};
    line[eventNames.at(event.data.index())] = std::visit([](const auto& data) { return encoded(data); }, event.data);
    line["line"] = lineNumber;
    return sealedLine(line);
}

std::string encodeSnapshots(const std::vector<RunRecord>& records) {
    auto text = encodeHeader(records.size());
    for (std::size_t run = 0; run < records.size(); ++run) {
        OrderedJson line{{"run", run}};
        line["snapshot"] = encoded(records[run]);
        line["line"] = run + 1;
        text += sealedLine(line);
    }
    return text;
}

std::optional<JournalHeader> decodeHeader(std::string_view line) {
    try {
        const auto json = parsedLine(line);
        JournalHeader header{decoded<std::uint64_t>(json.at("vramscope_journal"))};
        if (header.format == 1 || (header.format == journalFormat && isSealed(line)))
            header.runs = decoded<std::uint8_t>(json.at("runs"));
        return header;
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

std::optional<Event> decodeEvent(std::string_view line) {
    try {
        requireSound(isSealed(line));
        const auto json = parsedLine(line);
        return Event{decoded<double>(json.at("at")), eventIn(json, nullptr).value()};
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

void JournalFold::add(std::string_view line, bool unfinished) {
    const auto expectedLine = nextLine_;
    try {
        apply(line);
    } catch (const std::exception&) {
        // A line that is intact, and in its place, can only have come from a version that knows more than this one.
        if (nextLine_ != expectedLine)
            laterVersion_ = lastLineSkipped_ = true;
        else if (!unfinished || std::ranges::none_of(records_, &RunRecord::running))
            damaged_ = true;
    }
}

void JournalFold::apply(std::string_view line) {
    auto json = parsedLine(line);
    auto& record = records_.at(decoded<std::size_t>(json.at("run")));
    const bool known =
        json.contains("snapshot") || std::ranges::any_of(eventNames, [&](auto name) { return json.contains(name); });
    laterVersion_ = laterVersion_ || !known;
    requireSound(record.running() && (format_ == 1 || isSealed(line)));
    if (format_ == 1) {
        damaged_ = damaged_ || json.contains("sum");
        migrateFromFormat1(json);
    } else {
        const auto number = decoded<std::uint64_t>(json.at("line"));
        damaged_ = damaged_ || number != nextLine_;
        nextLine_ = number + 1;
    }

    std::size_t unknownFields = 0;
    if (json.contains("snapshot")) {
        auto snapshot = decoded<RunRecord>(json.at("snapshot"), &unknownFields);
        requireSound(snapshot.iterationsPerRow >= 1 && snapshot.secondsPerPoint >= 1);
        record = std::move(snapshot);
    } else {
        record.apply({decoded<double>(json.at("at")), eventIn(json, &unknownFields).value()});
    }
    lastLineSkipped_ = false;
    // Format 1 has no checksums, but it has stopped growing, so a field that it never had is damage.
    damaged_ = damaged_ || (format_ == 1 && unknownFields > 0);
}

std::vector<RunRecord> JournalFold::finish(bool stillWritten) {
    for (auto& record : records_) {
        bringUpToDate(record);
        const bool completed = record.end.ending == Ending::Completed;
        const bool errorsUncounted = record.errors.words == 0 && (record.firstErrorSeconds || !record.samples.empty());
        const bool damaged = damaged_ || errorsUncounted || (completed && record.iterationsDone == 0);
        if (damaged || laterVersion_)
            record.apply({0, Notice{damaged ? Notice::Damaged : Notice::LaterVersion}});
        const bool cutShort = record.running() && !stillWritten;
        // A line that cannot be read may have held errors, so such a run cannot pass.
        if ((completed && damaged) || (cutShort && (lastLineSkipped_ || damaged || record.start.version.empty())))
            record.end = {Ending::Missing, {laterVersion_ ? Cause::LaterVersion : Cause::JournalDamaged}};
        else if (cutShort)
            record.end = {Ending::Interrupted};
    }
    return std::move(records_);
}

} // namespace vrs
