#include <vramscope/vramscope.hpp>

#include <CL/opencl.hpp>
#include <gtest/gtest.h>

namespace vramscope {

TEST(Library, RunsOnTheCallersContextAndLeavesItAsItWas) {
    const cl::Context context(CL_DEVICE_TYPE_CPU);
    const auto device = context.getInfo<CL_CONTEXT_DEVICES>().at(0);
    int calls = 0;
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    const auto result = run(context(), device(), {.size = "2M", .iterations = 1}, [&](const Progress&) { ++calls; });
    EXPECT_EQ(testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr(), "");
    EXPECT_EQ(result.verdict, Verdict::Pass) << result.summary;
    EXPECT_EQ(result.bytesTested, 2U << 20);
    EXPECT_GT(calls, 0);
    EXPECT_NO_THROW(cl::CommandQueue(context, device).finish());
}

TEST(Library, AStopAndBadOptionsAreVerdicts) {
    const auto device = listDevices().back();
    std::stop_source stop;
    EXPECT_EQ(run(
                  device, {.size = "2M"}, [&](const Progress&) { stop.request_stop(); }, stop.get_token())
                  .verdict,
              Verdict::Incomplete);
    EXPECT_EQ(run(device, {.size = "lots"}).verdict, Verdict::CouldNotTest);
    EXPECT_EQ(run(Device{.name = "Not there"}).verdict, Verdict::CouldNotTest);
    EXPECT_EQ(run(nullptr, nullptr).verdict, Verdict::CouldNotTest);
}

} // namespace vramscope
