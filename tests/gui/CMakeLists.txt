find_package(Qt6 REQUIRED COMPONENTS Test)
find_program(XVFB_RUN xvfb-run REQUIRED)

set(sources jobs_test.cpp screens_test.cpp window_test.cpp)
add_executable(vramscope-window-tests ${sources})
target_link_libraries(vramscope-window-tests PRIVATE vramscope-window vramscope-test-support Qt6::Test)
target_compile_definitions(vramscope-window-tests PRIVATE DRIVER_LAYER="$<TARGET_FILE:misbehaving-driver>")
add_dependencies(vramscope-window-tests misbehaving-driver fake-nvml)

# A process for each test, since a driver reads its environment once.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
foreach(source ${sources})
    file(STRINGS ${source} lines REGEX "^TEST_F")
    list(APPEND names ${lines})
endforeach()
list(TRANSFORM names REPLACE "^TEST_F\\(([A-Za-z]+), ([A-Za-z0-9]+).*" "\\1.\\2")
# Each test looks for a free display from a number of its own, since two that start together would take the same one.
set(display 200)
foreach(name ${names})
    math(EXPR display "${display} + 10")
    add_test(NAME ${name} COMMAND ${XVFB_RUN} -n ${display} -a -s "-screen 0 1366x768x24"
                                  $<TARGET_FILE:vramscope-window-tests> --gtest_filter=${name})
endforeach()
add_test(NAME Window.Terminated COMMAND ${XVFB_RUN} -a bash ${CMAKE_CURRENT_SOURCE_DIR}/terminated.sh ${PROJECT_BINARY_DIR})
add_test(NAME Translations.KeepTheirPlaceholders COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/translations.sh)
# The longest tests are among them, so they start as soon as the kernels are built.
set_tests_properties(${names} Window.Terminated PROPERTIES TIMEOUT 600 COST 100
                     DEPENDS Run.EveryTestPassesOnSoundMemoryOfAnOddSize)
