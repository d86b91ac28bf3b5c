if(NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
    message(FATAL_ERROR
        "VRAMscope needs a 64-bit compiler, but ${CMAKE_CXX_COMPILER} builds 32-bit programs. "
        "Delete the build folder, then run `cmake --preset windows-msvc` or `cmake --preset windows-mingw`: "
        "both pick x64 from any prompt.")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${VRAMSCOPE_WERROR})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)

if(MSVC)
    add_compile_options(/W3 /utf-8 /permissive- /bigobj)
else()
    # Designated initialisers leave members at their defaults on purpose.
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                        -Wno-missing-field-initializers)
    # The host only feeds the GPU, and GCC 12 reports overlaps in std::string that do not exist at -O3.
    string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()

if(WIN32)
    enable_language(RC)
    add_compile_definitions(UNICODE _UNICODE NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00 _CRT_SECURE_NO_WARNINGS)
    set(platform windows)
else()
    set(platform linux)
endif()
