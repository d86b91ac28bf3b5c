add_executable(vramscope-bench ceilings.cpp core.cpp drawn_cards.cpp load_steps.cpp locating.cpp flips.cpp long_run.cpp main.cpp peers.cpp ../support/synthetic_run.cpp)
add_library(vramscope-bench-kernels INTERFACE ceilings.cl)
embed_file(vramscope-bench-kernels ceilingsSource ceilings.cl)
target_link_options(vramscope-bench PRIVATE LINKER:--wrap=clEnqueueNDRangeKernel)
target_include_directories(vramscope-bench PRIVATE ../support)
target_link_libraries(vramscope-bench PRIVATE vramscope-bench-kernels vramscope-drawn
                      OpenCL::Bindings CLI11::CLI11)

if(VRAMSCOPE_GUI)
    find_package(Qt6 REQUIRED COMPONENTS Test)
    add_executable(vramscope-redraw-bench redraw.cpp)
    target_link_libraries(vramscope-redraw-bench PRIVATE vramscope-window vramscope-test-support Qt6::Test)
endif()
