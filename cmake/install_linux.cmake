# What else `cmake --install` and the .deb hold.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The libraries. A project that only measures needs no OpenCV, so each has a file of its own.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/vedette)
install(TARGETS vedette_model EXPORT model)
install(TARGETS vedette_files vedette_rules EXPORT rules)
install(TARGETS vedette_platform vedette_vision EXPORT vision)
foreach(part model rules vision)
  install(EXPORT ${part} NAMESPACE vedette:: FILE vedette-${part}-targets.cmake DESTINATION ${package_folder})
endforeach()
install(DIRECTORY include/vedette TYPE INCLUDE)
configure_package_config_file(cmake/vedette-config.cmake.in package/vedette-config.cmake
                              INSTALL_DESTINATION ${package_folder} NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(package/vedette-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_folder})

# The program must find an OpenCV that is not the system's.
set_target_properties(vedette PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/vedette)
install(FILES node_modules/preact/LICENSE DESTINATION share/doc/vedette RENAME preact-licence.txt)
install(DIRECTORY docs DESTINATION share/doc/vedette)
install(FILES app/vedette.desktop DESTINATION share/applications)
install(FILES web/icon.svg DESTINATION share/icons/hicolor/scalable/apps RENAME vedette.svg)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME vedette)
set(CPACK_PACKAGE_CONTACT "The Vedette project")
set(CPACK_PACKAGE_DESCRIPTION "It follows marked stands of miniatures, works out ranges, arcs and charge reach
under the players' rules, draws them on the table, and writes the battle up.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "xdg-utils, libheif-plugin-libde265 | libheif1 (<< 1.16), fonts-noto-core, fonts-droid-fallback | fonts-noto-cjk")
include(CPack)
