find_package(CLI11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(vedette ${sources})
target_link_libraries(vedette PRIVATE vedette::tracker vedette::record vedette::web vedette::datasets
                                      CLI11::CLI11 Threads::Threads)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS VEDETTE_VERSION="${PROJECT_VERSION}")
# CLI11 runs once, so optimising it only costs build time.
set_source_files_properties(terminal/command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
set_target_properties(vedette PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
vedette_target(vedette)
