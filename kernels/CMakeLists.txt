add_library(vramscope-kernels INTERFACE layout.h simulation_layout.h)
target_include_directories(vramscope-kernels INTERFACE ${PROJECT_SOURCE_DIR})

find_program(CLANG_EXECUTABLE clang)

# A program is memory.cl, or a stand-in, followed by sweeps.cl. CHECK_AS names such a pair, which clang compiles if it is present.
function(add_kernel_source name file)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" CHECK_AS)
    list(TRANSFORM arg_CHECK_AS PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
    if(CLANG_EXECUTABLE)
        set(check COMMAND ${CLANG_EXECUTABLE} -x cl -cl-std=CL1.2 -target spir64 -Xclang -finclude-default-header
                  -fsyntax-only -Wall -Wextra -Wconversion -Werror -DGROUP_SIZE=128 -DVECTORS=2 -DLOCAL_WORDS=1024 -DHAS_DOUBLE=1 -DTALLIES=24
                  -include ${arg_CHECK_AS})
    endif()
    embed_file(vramscope-kernels ${name} ${file} ${check})
endfunction()

add_kernel_source(sweepsSource sweeps.cl CHECK_AS memory.cl sweeps.cl)
add_kernel_source(memorySource memory.cl CHECK_AS memory.cl sweeps.cl)
add_kernel_source(simulatedMemorySource memory_simulated.cl CHECK_AS memory_simulated.cl sweeps.cl)
# Its assembly is NVIDIA's, which that check cannot compile.
embed_file(vramscope-kernels matrixSource matrix.cl)
add_kernel_source(contendSource contend.cl CHECK_AS layout.h contend.cl)
