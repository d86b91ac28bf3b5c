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

# Each package says for itself whether it is precompiled: vcpkg's CLI11 is, and Debian's is not.
foreach(package CLI11 fmt nlohmann_json OpenCLHeaders OpenCLHeadersCpp)
    find_package(${package} CONFIG REQUIRED)
endforeach()

# Mustache is one header, with no package.
find_path(Mustache_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)
add_library(Mustache::Mustache INTERFACE IMPORTED)
target_include_directories(Mustache::Mustache INTERFACE ${Mustache_INCLUDE_DIR})

add_library(OpenCL::Bindings INTERFACE IMPORTED)
target_link_libraries(OpenCL::Bindings INTERFACE OpenCL::HeadersCpp OpenCL::OpenCL)
target_compile_definitions(OpenCL::Bindings INTERFACE CL_TARGET_OPENCL_VERSION=120 CL_HPP_TARGET_OPENCL_VERSION=120
                           CL_HPP_MINIMUM_OPENCL_VERSION=120 CL_HPP_ENABLE_EXCEPTIONS)

if(VRAMSCOPE_GUI)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets PrintSupport)
    find_package(QCustomPlotQt6 QUIET)
    if(NOT QCustomPlotQt6_FOUND)
        # vcpkg's build goes by other names, and its older ports have no CMake package.
        find_path(QCustomPlot_INCLUDE_DIR qcustomplot.h REQUIRED)
        find_library(QCustomPlot_LIBRARY_RELEASE NAMES qcustomplot2 qcustomplot REQUIRED)
        find_library(QCustomPlot_LIBRARY_DEBUG NAMES qcustomplotd2 qcustomplotd)
        include(SelectLibraryConfigurations)
        select_library_configurations(QCustomPlot)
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
