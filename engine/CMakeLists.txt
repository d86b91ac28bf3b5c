# A layer may include only its own headers and those of the layers beneath it; configuring fails otherwise.
function(add_layer layer)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;LIBRARIES")
    list(TRANSFORM arg_SOURCES PREPEND ${layer}/)
    add_library(vramscope-${layer} STATIC ${arg_SOURCES})
    target_include_directories(vramscope-${layer} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    set(allowed ${layer} kernels)
    foreach(used ${arg_USES})
        target_link_libraries(vramscope-${layer} PUBLIC vramscope-${used})
        list(APPEND allowed ${below_${used}})
    endforeach()
    target_link_libraries(vramscope-${layer} PUBLIC ${arg_LIBRARIES})
    set(below_${layer} ${allowed} PARENT_SCOPE)

    file(GLOB files ${layer}/*.cpp ${layer}/*.h)
    foreach(file ${files})
        file(STRINGS ${file} includes REGEX "^#include \"")
        list(TRANSFORM includes REPLACE "^#include \"([a-z]*).*" "\\1")
        list(REMOVE_ITEM includes ${allowed})
        if(includes)
            message(SEND_ERROR "${file} includes from ${includes}, which is not beneath its layer.")
        endif()
    endforeach()
endfunction()

add_layer(base SOURCES awake_clock.cpp quantities.cpp text.cpp LIBRARIES fmt::fmt-header-only nlohmann_json::nlohmann_json Threads::Threads)
set_property(TARGET vramscope-base APPEND PROPERTY COMPILE_DEFINITIONS VRAMSCOPE_VERSION="${PROJECT_VERSION}")

add_layer(system SOURCES files.cpp host_memory.cpp precise_sleep.cpp child_process_${platform}.cpp files_${platform}.cpp
            host_${platform}.cpp
    LIBRARIES ${CMAKE_DL_LIBS})

add_layer(device SOURCES device.cpp answers.cpp choice.cpp reconcile.cpp USES base)

add_layer(memtests SOURCES catalogue.cpp catalogue_classic.cpp catalogue_parts.cpp arithmetic.cpp fault.cpp matrix.cpp
            pattern.cpp plan.cpp steps.cpp
    USES device LIBRARIES vramscope-kernels)

add_layer(record SOURCES error_totals.cpp privacy.cpp record.cpp tune_steps.cpp USES memtests LIBRARIES vramscope-kernels)

add_layer(preparation SOURCES exercise_size.cpp page_file.cpp residency.cpp shape_choice.cpp sizing.cpp USES record)

add_layer(watch SOURCES health_watch.cpp reading_filter.cpp speed_watch.cpp temperature.cpp USES record)

add_layer(diagnosis
    SOURCES action.cpp assessment.cpp attribution.cpp chance.cpp channels.cpp conditions.cpp crash.cpp signs.cpp data_lines.cpp
            evidence.cpp focus_choice.cpp focus_marks.cpp gaps.cpp peers.cpp places.cpp retest.cpp rules.cpp tuning.cpp verdict.cpp
    USES preparation watch)
target_compile_definitions(vramscope-diagnosis PRIVATE VRAMSCOPE_INSIDE_DIAGNOSIS)

add_layer(opencl
    SOURCES arena.cpp contention.cpp devices.cpp driver_error.cpp executor.cpp launches.cpp link_speed.cpp pipeline.cpp
            session.cpp tally_copies.cpp tally_reader.cpp
    USES record system LIBRARIES vramscope-kernels OpenCL::Bindings)

# The two programs link this. The library and the tests link the ICD loader itself.
function(bind_opencl_late target)
    if(NOT WIN32)
        target_link_libraries(${target} PRIVATE vramscope-late-binding)
        target_link_options(${target} PRIVATE LINKER:--as-needed)
    endif()
endfunction()
if(NOT WIN32)
    add_library(vramscope-late-binding OBJECT opencl/late_binding_linux.cpp)
    target_link_libraries(vramscope-late-binding PRIVATE OpenCL::Bindings)
endif()

add_layer(simulator SOURCES fault_placement.cpp simulator.cpp USES opencl)

add_layer(sensors SOURCES sensors.cpp nvml.cpp sysfs.cpp linux_cards.cpp USES record system)
if(WIN32)
    target_sources(vramscope-sensors PRIVATE sensors/wddm_windows.cpp sensors/windows_devices.cpp)
    target_link_libraries(vramscope-sensors PUBLIC cfgmgr32 pdh setupapi)
endif()

add_layer(run
    SOURCES budget.cpp device_run.cpp event_stream.cpp follow_up.cpp focus.cpp freeze_watch.cpp held_errors.cpp memory_claim.cpp link_test.cpp locating.cpp measurements.cpp monitor.cpp planted_errors.cpp run.cpp
            self_check.cpp spoilt_tallies.cpp step_runner.cpp test_loop.cpp watchdog.cpp work_meter.cpp
    USES diagnosis opencl sensors simulator)

add_layer(journal SOURCES history.cpp journal.cpp journal_codec.cpp old_releases.cpp run_log.cpp USES diagnosis system)

add_layer(wording
    SOURCES advice_text.cpp card_facts.cpp cards.cpp charts.cpp comparison.cpp crash_text.cpp driver_advice.cpp facts.cpp finding_text.cpp glance.cpp
            notice_text.cpp pass_text.cpp retest_text.cpp tuning_text.cpp verdict_text.cpp
    USES diagnosis)

add_layer(report
    SOURCES csv.cpp fleet.cpp fleet_text.cpp html.cpp json.cpp prometheus.cpp summary.cpp svg.cpp
            system_details.cpp
    USES wording journal LIBRARIES Mustache::Mustache vramscope-resources)

add_layer(supervisor SOURCES listing.cpp messages.cpp supervisor.cpp worker.cpp worker_process.cpp USES run journal)

add_subdirectory(library)
