add_executable(vramscope-library-tests library_test.cpp ../support/main.cpp)
target_link_libraries(vramscope-library-tests PRIVATE GTest::gtest vramscope-engine OpenCL::Bindings)
gtest_discover_tests(vramscope-library-tests DISCOVERY_MODE PRE_TEST)

# Built here too, so that the compiler's warnings and clang-tidy cover it.
add_executable(vramscope-example ../../docs/example/main.cpp)
target_link_libraries(vramscope-example PRIVATE vramscope-engine)

add_test(NAME Install.ProgramsAndLibraryWorkOutsideTheCheckout
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/installed.sh ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR})
