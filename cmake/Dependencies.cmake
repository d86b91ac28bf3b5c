find_package(Threads REQUIRED)

# On Windows, FindOpenCL would prefer a vendor's SDK, named in the environment, to the loader in the prefix.
foreach(sdk AMDAPPSDKROOT ATISTREAMSDKROOT CUDA_PATH INTELOCLSDKROOT NVSDKCOMPUTE_ROOT OCL_ROOT)
    unset(ENV{${sdk}})
endforeach()
find_package(OpenCL REQUIRED)

include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_LIBRARIES OpenCL::OpenCL)
check_cxx_source_compiles([[
    #define CL_TARGET_OPENCL_VERSION 120
    #include <CL/cl.h>
    int main() { cl_uint count; return clGetPlatformIDs(0, nullptr, &count); }
]] OPENCL_LINKS)
unset(CMAKE_REQUIRED_LIBRARIES)
if(NOT OPENCL_LINKS)
    set(rejected ${OpenCL_LIBRARY})
    unset(OPENCL_LINKS CACHE)
    unset(OpenCL_LIBRARY CACHE)
    message(FATAL_ERROR
        "The OpenCL library ${rejected} does not link into a 64-bit program; it is probably a 32-bit one. "
        "Set OpenCL_LIBRARY to a 64-bit ICD loader, or use `cmake --preset windows-msvc`, which fetches one. "
        "No vendor SDK is needed.")
endif()

function(header_library name header package)
    find_path(${name}_INCLUDE_DIR ${header})
    if(NOT ${name}_INCLUDE_DIR)
        message(FATAL_ERROR "${header} is missing. Run ./dev build, or install ${package}.")
    endif()
    add_library(headers::${name} INTERFACE IMPORTED)
    target_include_directories(headers::${name} INTERFACE ${${name}_INCLUDE_DIR})
endfunction()

header_library(opencl CL/opencl.hpp opencl-clhpp-headers)
header_library(cli11 CLI/CLI.hpp libcli11-dev)
header_library(json nlohmann/json.hpp nlohmann-json3-dev)
header_library(fmt fmt/format.h libfmt-dev)
header_library(mustache kainjow/mustache.hpp libkainjow-mustache-dev)
target_compile_definitions(headers::fmt INTERFACE FMT_HEADER_ONLY)
target_link_libraries(headers::opencl INTERFACE OpenCL::OpenCL)
target_compile_definitions(headers::opencl INTERFACE CL_TARGET_OPENCL_VERSION=120 CL_HPP_TARGET_OPENCL_VERSION=120
                           CL_HPP_MINIMUM_OPENCL_VERSION=120 CL_HPP_ENABLE_EXCEPTIONS)

if(VRAMSCOPE_GUI)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets PrintSupport)
    find_package(QCustomPlotQt6 QUIET)
    if(NOT QCustomPlotQt6_FOUND)
        # vcpkg's build goes by another name, and older ones have no CMake package.
        find_path(QCustomPlot_INCLUDE_DIR qcustomplot.h REQUIRED)
        find_library(QCustomPlot_LIBRARY NAMES qcustomplot2 qcustomplot REQUIRED)
        add_library(QCustomPlotQt6::QCustomPlotQt6 INTERFACE IMPORTED)
        target_include_directories(QCustomPlotQt6::QCustomPlotQt6 INTERFACE ${QCustomPlot_INCLUDE_DIR})
        target_link_libraries(QCustomPlotQt6::QCustomPlotQt6 INTERFACE ${QCustomPlot_LIBRARY} Qt6::PrintSupport)
        target_compile_definitions(QCustomPlotQt6::QCustomPlotQt6 INTERFACE QCUSTOMPLOT_USE_LIBRARY)
    endif()
endif()

add_custom_target(embedded-files)

# Makes <name>.h, which holds the file, with its #include "..." lines resolved, as vrs::embedded::<name>.
function(embed_file target name file)
    set(header ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.h)
    set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
    add_custom_command(OUTPUT ${header} ${ARGN}
        COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DINPUT=${CMAKE_CURRENT_SOURCE_DIR}/${file} -DOUTPUT=${header}
                -P ${script}
        DEPENDS ${file} ${script} DEPFILE ${header}.d COMMENT "Embedding ${file}" VERBATIM)
    target_sources(${target} PRIVATE ${header})
    add_dependencies(embedded-files ${target})
    target_include_directories(${target} SYSTEM INTERFACE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
