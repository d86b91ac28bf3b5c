# Each layer sees the headers of the layers that it names and no others, so a wrong dependency does not compile.
function(add_layer layer)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
    list(TRANSFORM arg_SOURCES PREPEND ${layer}/)
    add_library(vramscope-${layer} STATIC ${arg_SOURCES})
    target_include_directories(vramscope-${layer} PUBLIC ${layer})
    target_link_libraries(vramscope-${layer} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

add_layer(model
    SOURCES catalogue.cpp catalogue_classic.cpp device.cpp errors.cpp findings.cpp health.cpp pattern.cpp plan.cpp
            quantities.cpp record.cpp sizing.cpp steps.cpp text.cpp verdict.cpp fault.cpp
    PUBLIC headers::fmt PRIVATE headers::json)
set_property(TARGET vramscope-model APPEND PROPERTY COMPILE_DEFINITIONS VRAMSCOPE_VERSION="${PROJECT_VERSION}")

add_layer(system SOURCES files.cpp host_memory.cpp files_${platform}.cpp host_${platform}.cpp
    PRIVATE ${CMAKE_DL_LIBS} $<$<BOOL:${WIN32}>:winmm>)

add_layer(opencl
    SOURCES arena.cpp devices.cpp driver_error.cpp executor.cpp fault_placement.cpp launches.cpp pipeline.cpp
            session.cpp tally_reader.cpp
    PUBLIC vramscope-model vramscope-kernels PRIVATE vramscope-system headers::opencl)

add_layer(sensors SOURCES sensors.cpp nvml.cpp sysfs.cpp
    PUBLIC vramscope-model PRIVATE vramscope-system)
if(WIN32)
    target_sources(vramscope-sensors PRIVATE sensors/wddm_windows.cpp)
endif()

add_layer(run
    SOURCES channel.cpp device_run.cpp memory_claim.cpp monitor.cpp run.cpp self_check.cpp test_loop.cpp watchdog.cpp work_meter.cpp
    PUBLIC vramscope-model Threads::Threads PRIVATE vramscope-opencl vramscope-sensors vramscope-system)

add_layer(report
    SOURCES charts.cpp csv.cpp facts.cpp fleet.cpp history.cpp html.cpp journal.cpp journal_codec.cpp json.cpp run_log.cpp
            summary.cpp svg.cpp
    PUBLIC vramscope-model vramscope-system Threads::Threads
    PRIVATE headers::json headers::mustache vramscope-resources)

add_subdirectory(library)
