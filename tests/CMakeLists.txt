if(VRAMSCOPE_GTEST_SOURCES)
    # For cross builds, where no GoogleTest is installed.
    add_library(gtest STATIC ${VRAMSCOPE_GTEST_SOURCES}/src/gtest-all.cc)
    target_include_directories(gtest SYSTEM PUBLIC ${VRAMSCOPE_GTEST_SOURCES}/include PRIVATE ${VRAMSCOPE_GTEST_SOURCES})
    target_compile_options(gtest PRIVATE -w -O0)
    add_library(GTest::gtest ALIAS gtest)
else()
    find_package(GTest REQUIRED)
endif()
include(GoogleTest)

# GCC 12 sees uninitialised maps in the nested designated initialisers that the tests are full of.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

add_library(vramscope-test-support STATIC support/helpers.cpp support/rig.cpp support/synthetic_run.cpp)
target_include_directories(vramscope-test-support PUBLIC support)
target_compile_definitions(vramscope-test-support PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(vramscope-test-support PUBLIC GTest::gtest vramscope-run vramscope-opencl vramscope-report
                      vramscope-sensors)

add_library(vramscope-drawn STATIC drawn/draw.cpp drawn/drawn_run.cpp drawn/laws.cpp drawn/score.cpp drawn/truth.cpp)
target_include_directories(vramscope-drawn PUBLIC drawn)
target_link_libraries(vramscope-drawn PUBLIC vramscope-run vramscope-opencl vramscope-report)

add_executable(vramscope-tests support/main.cpp
    base/quantities_test.cpp device/device_test.cpp device/computers_test.cpp record/record_test.cpp 
    watch/health_test.cpp diagnosis/channels_test.cpp preparation/residency_test.cpp preparation/sizing_test.cpp diagnosis/tuning_test.cpp
    report/documents_test.cpp journal/journal_test.cpp sensors/sysfs_test.cpp
    engine/kernels_test.cpp engine/run_test.cpp engine/shutdown_test.cpp engine/tally_test.cpp engine/watchdog_test.cpp
    diagnosis/assessment_test.cpp diagnosis/crash_test.cpp diagnosis/focus_marks_test.cpp diagnosis/gaps_test.cpp diagnosis/signs_test.cpp diagnosis/retest_test.cpp diagnosis/findings_test.cpp drawn/drawn_test.cpp drawn/drawn_computers_test.cpp detection/detection_test.cpp)
target_link_libraries(vramscope-tests PRIVATE vramscope-test-support vramscope-drawn nlohmann_json::nlohmann_json)
add_windows_resources(vramscope-tests "VRAMscope's tests")
if(WIN32)
    add_test(NAME engine COMMAND vramscope-tests --gtest_filter=-Detection.*)
    return()
endif()
gtest_discover_tests(vramscope-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/schedule.cmake)

add_subdirectory(benchmark)
add_subdirectory(console)
add_subdirectory(library)
if(VRAMSCOPE_GUI)
    add_subdirectory(gui)
endif()
