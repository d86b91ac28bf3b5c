# Puts each language into the window: our catalogue, Qt's own for its standard dialogs, and the guide.
# A cross build takes the first two from the Qt of the computer that builds.
find_program(LRELEASE lrelease HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} /usr/lib/qt6/bin REQUIRED)
find_path(QT_TRANSLATIONS qtbase_ru.qm HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_TRANSLATIONS}
          PATHS /usr/share/qt6/translations NO_CMAKE_FIND_ROOT_PATH REQUIRED)

set(made ${CMAKE_CURRENT_BINARY_DIR}/translations)
configure_file(${PROJECT_SOURCE_DIR}/docs/guide.md ${made}/guide_en.md COPYONLY)
set(files ${made}/guide_en.md)
file(GLOB catalogues CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.po)
foreach(catalogue ${catalogues})
    get_filename_component(code ${catalogue} NAME_WE)
    add_custom_command(OUTPUT ${made}/${code}.qm DEPENDS ${catalogue} VERBATIM
        COMMAND ${LRELEASE} -silent ${catalogue} -qm ${made}/${code}.qm)
    configure_file(${QT_TRANSLATIONS}/qtbase_${code}.qm ${made} COPYONLY)
    configure_file(${CMAKE_CURRENT_LIST_DIR}/guide_${code}.md ${made} COPYONLY)
    list(APPEND files ${made}/${code}.qm ${made}/qtbase_${code}.qm ${made}/guide_${code}.md)
endforeach()
qt_add_resources(vramscope-window translations PREFIX /translations BASE ${made} FILES ${files})
