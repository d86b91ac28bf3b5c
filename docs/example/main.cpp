#include <vramscope/vramscope.hpp>

#include <iostream>

int main(int argc, char** argv) {
    const auto devices = vramscope::listDevices();
    if (devices.empty()) {
        std::cerr << "No OpenCL device\n";
        return 2;
    }
    const vramscope::Options options{.size = argc > 1 ? argv[1] : "auto", .iterations = 1};
    const auto result = vramscope::run(devices.front(), options, [](const vramscope::Progress& progress) {
        std::cerr << static_cast<int>(progress.fraction * 100) << "%\r";
    });
    std::cout << result.summary;
    return static_cast<int>(result.verdict);
}
