# Vedette.exe, which a player double-clicks. It lies apart from bin\ and its DLLs, so it links none of them.
add_executable(vedette_launcher main.cpp launcher_window.cpp running_vedette.cpp transcript.cpp launcher.rc
                                ${PROJECT_SOURCE_DIR}/platform/windows/folders.cpp)
set_target_properties(vedette_launcher PROPERTIES OUTPUT_NAME Vedette)
target_link_options(vedette_launcher PRIVATE -static -mwindows -municode)
target_link_libraries(vedette_launcher PRIVATE comctl32 ole32 shell32 uuid)
# This adds the icon and the manifest.
vedette_target(vedette_launcher)
