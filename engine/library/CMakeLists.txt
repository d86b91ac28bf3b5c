# One archive holds every layer, so that the installed package has a single target and no trace of the layers.
add_library(vramscope-engine STATIC vramscope.cpp)
foreach(layer base system device memtests record preparation watch diagnosis simulator opencl sensors run journal wording report)
    target_sources(vramscope-engine PRIVATE $<TARGET_OBJECTS:vramscope-${layer}>)
endforeach()
target_include_directories(vramscope-engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(vramscope-engine PUBLIC cxx_std_20)
target_link_libraries(vramscope-engine PRIVATE $<BUILD_INTERFACE:vramscope-run> $<BUILD_INTERFACE:vramscope-report>
                      OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(vramscope-engine PROPERTIES EXPORT_NAME engine OUTPUT_NAME vramscope)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/VRAMscope)
install(TARGETS vramscope-engine EXPORT VRAMscopeTargets COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE COMPONENT library)
install(EXPORT VRAMscopeTargets NAMESPACE VRAMscope:: DESTINATION ${package} COMPONENT library)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(VRAMscopeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES VRAMscopeConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/VRAMscopeConfigVersion.cmake
        DESTINATION ${package} COMPONENT library)
