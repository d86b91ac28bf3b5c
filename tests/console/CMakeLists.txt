add_library(misbehaving-driver MODULE layer.cpp misbehaving_driver.cpp misreported_devices.cpp stages.cpp)
target_link_libraries(misbehaving-driver PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(misbehaving-driver PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_include_directories(misbehaving-driver PRIVATE ${OpenCL_INCLUDE_DIRS} ${PROJECT_SOURCE_DIR} ../support)
add_library(crashing-driver MODULE crashing_driver.cpp)

add_library(fake-nvml SHARED fake_nvml.cpp)
set_target_properties(fake-nvml PROPERTIES OUTPUT_NAME nvidia-ml SOVERSION 1)

# Each function test_* in these scripts is one test.
foreach(suite usage driver kernels journal workers fleet files prolog)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${suite}.sh)
    file(STRINGS ${suite}.sh functions REGEX "^test_")
    list(TRANSFORM functions REPLACE "^test_([a-z0-9_]+).*" "\\1")
    foreach(name ${functions})
        add_test(NAME Console.${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${suite}.sh ${PROJECT_BINARY_DIR} test_${name})
        set_tests_properties(Console.${name} PROPERTIES TIMEOUT 300)
        # schedule.cmake says why. The broken kernels are variants of their own.
        if(NOT suite STREQUAL kernels)
            set_tests_properties(Console.${name} PROPERTIES DEPENDS Run.EveryTestPassesOnSoundMemoryOfAnOddSize)
        endif()
    endforeach()
endforeach()
# These mostly wait, so they must not come last, when no other test is left to use the cores.
set_tests_properties(Console.a_call_that_never_returns Console.a_suspend_is_neither_a_hang_nor_time_tested
                     Console.the_prolog_fails_only_for_an_unfit_card_and_logs_all_but_a_pass
                     Console.the_prolog_leaves_a_slow_driver_alone Console.tuning_gives_steps_and_a_crash_names_the_clock PROPERTIES COST 50)
