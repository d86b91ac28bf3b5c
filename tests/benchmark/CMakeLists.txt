add_executable(vramscope-bench ceilings.cpp long_run.cpp main.cpp peers.cpp ../support/synthetic_run.cpp)
add_library(vramscope-bench-kernels INTERFACE ceilings.cl)
embed_file(vramscope-bench-kernels ceilingsSource ceilings.cl)
target_include_directories(vramscope-bench PRIVATE ../support)
target_link_libraries(vramscope-bench PRIVATE vramscope-bench-kernels vramscope-run vramscope-opencl vramscope-report
                      headers::opencl headers::cli11)
