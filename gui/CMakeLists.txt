add_library(vramscope-window STATIC
    card_view.cpp chart_view.cpp comparison_sheet.cpp controller.cpp details_tabs.cpp device_picker.cpp drawing.cpp driver_view.cpp flat_style.cpp
    focus_view.cpp guide.cpp history_page.cpp language.cpp main_window.cpp memory_map.cpp message_line.cpp options_dialog.cpp
    overview.cpp plan_fields.cpp preset_cards.cpp report_saving.cpp result_dialogs.cpp result_panel.cpp run_page.cpp
    share_picture.cpp table_view.cpp test_page.cpp tests_tab.cpp theme.cpp tune_page.cpp)
set_target_properties(vramscope-window PROPERTIES AUTOMOC ON)
target_include_directories(vramscope-window PUBLIC .)
target_link_libraries(vramscope-window PUBLIC Qt6::Widgets vramscope-supervisor vramscope-report
                      PRIVATE Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6)
target_compile_definitions(vramscope-window PUBLIC QT_NO_CAST_TO_ASCII)
include(../translations/Embed.cmake)

add_executable(vramscope WIN32 main.cpp)
target_link_libraries(vramscope PRIVATE vramscope-window)
qt_add_resources(vramscope icon PREFIX / BASE ../resources FILES ../resources/vramscope.png)
bind_opencl_late(vramscope)
add_windows_resources(vramscope "VRAMscope GPU memory tester")
install(TARGETS vramscope COMPONENT programs)

# vcpkg copies the DLLs that a program imports, but Qt loads its platform plugin by name.
if(WIN32 AND VCPKG_TOOLCHAIN)
    add_custom_command(TARGET vramscope POST_BUILD
        COMMAND ${CMAKE_COMMAND} -E make_directory $<TARGET_FILE_DIR:vramscope>/platforms
        COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:Qt6::QWindowsIntegrationPlugin>
                $<TARGET_FILE_DIR:vramscope>/platforms)
endif()
