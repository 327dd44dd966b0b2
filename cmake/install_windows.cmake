# What else the Windows installer and zip hold. scripts/windows adds the DLLs, and packs it.
set(libraries $ENV{VEDETTE_WINDOWS_LIBRARIES})

add_subdirectory(packaging/windows/launcher)
install(TARGETS vedette_launcher DESTINATION .)
install(FILES packaging/windows/fonts.conf DESTINATION etc/fonts)
install(CODE "execute_process(COMMAND \"${PROJECT_SOURCE_DIR}/packaging/manual\" \"\${CMAKE_INSTALL_PREFIX}/manual\"
                              COMMAND_ERROR_IS_FATAL ANY)")

install(DIRECTORY ${libraries}/licences DESTINATION . REGEX "googletest|rapidcheck" EXCLUDE)
install(FILES packaging/windows/licences.txt DESTINATION licences RENAME README.txt)
install(FILES node_modules/preact/LICENSE DESTINATION licences RENAME preact.txt)
install(FILES /usr/share/doc/fonts-dejavu-core/copyright DESTINATION licences RENAME dejavu.txt)
install(FILES /usr/share/doc/mingw-w64-common/copyright DESTINATION licences RENAME mingw-w64.txt)
install(FILES /usr/share/doc/gcc-mingw-w64-base/copyright DESTINATION licences RENAME gcc-runtime.txt)
install(FILES /usr/share/doc/nsis/copyright DESTINATION licences RENAME nsis.txt)
install(DIRECTORY /usr/share/common-licenses/ DESTINATION licences/common FILES_MATCHING REGEX "-[0-9.]+$|BSD")
