add_executable(vramscope-cli command_line.cpp console.cpp listings.cpp main.cpp options.cpp outputs.cpp
    report_command.cpp result_files.cpp test_command.cpp)
target_link_libraries(vramscope-cli PRIVATE vramscope-supervisor vramscope-report vramscope-resources CLI11::CLI11)
bind_opencl_late(vramscope-cli)
add_windows_resources(vramscope-cli "VRAMscope GPU memory tester, console")
install(TARGETS vramscope-cli COMPONENT programs)
