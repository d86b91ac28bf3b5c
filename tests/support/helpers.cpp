#include "helpers.h"

#include <cstdlib>
#include <fstream>
#include <random>

namespace vrs {

Scratch::Scratch()
    : folder(fs::temp_directory_path() / pathOf("vramscope тест " + std::to_string(std::random_device()()))) {
    fs::create_directories(folder);
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
}

fs::path Scratch::put(const std::string& name, std::string_view content) const {
    auto path = folder / pathOf(name);
    fs::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << content;
    return path;
}

const DeviceInfo& testDevice() {
    static const auto device = [] {
        for (const auto& found : listDevices(60).devices)
            if (found.kind == DeviceKind::Cpu)
                return found;
        throw std::runtime_error("The tests need an OpenCL runtime for the CPU, such as PoCL.");
    }();
    return device;
}

RunRequest smallRequest(const char* preset, std::uint64_t mebibytes) {
    RunRequest request{.device = testDevice(), .plan = planFor(preset), .clock = std::make_shared<FakeClock>()};
    request.device.maxBufferBytes = MiB;
    request.plan.size = {SizeRequest::Kind::Bytes, mebibytes * MiB};
    request.plan.seed = 1;
    request.plan.timeoutSeconds = 120;
    setIterations(request.plan, 1);
    return request;
}

RunRecord recordOf(const RunRequest& request, const std::stop_token& stop, const EventSink& watch) {
    RunRecord record;
    runPlan(
        request,
        [&](const Event& event) {
            record.apply(event);
            if (watch)
                watch(event);
        },
        stop);
    return record;
}

RunRecord recordOf(const SyntheticRun& run) {
    RunRecord record;
    run.play([&](const Event& event) { record.apply(event); });
    return record;
}

std::string findingIds(const RunRecord& record) {
    std::string ids;
    for (const auto& finding : assess(record).findings)
        ids.append(ids.empty() ? "" : "+").append(finding.id());
    return ids;
}

void expectPageEndsWith(const char* page, const std::string& text) {
    const auto path = fs::path(SOURCE_FOLDER) / page;
    const auto written = readSmallFile(path);
    const std::string marker = "<!-- The tests write everything below this line. -->\n";
    const auto fresh = written.substr(0, written.find(marker)) + marker + '\n' + text;
    if (std::getenv("VRAMSCOPE_UPDATE_DOCS") != nullptr)
        writeAtomically(path, fresh);
    EXPECT_TRUE(readSmallFile(path) == fresh) << page << " is stale. Run this test with VRAMSCOPE_UPDATE_DOCS=1.";
}

testing::AssertionResult contains(const std::string& text, const std::string& part) {
    return testing::AssertionResult(text.find(part) != std::string::npos)
           << "'" << part << "' in: " << text.substr(0, 2000);
}

} // namespace vrs
