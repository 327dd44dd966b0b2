find_package(CLI11 REQUIRED)
vedette_stage(app PUBLIC vedette::server vedette::sim Threads::Threads
              PRIVATE CLI11::CLI11)
# CLI11 runs once, so optimising it only costs build time.
set_source_files_properties(terminal/command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(vedette main.cpp)
target_link_libraries(vedette PRIVATE vedette::app)
target_compile_definitions(vedette PRIVATE VEDETTE_VERSION="${PROJECT_VERSION}")
set_target_properties(vedette PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
vedette_target(vedette)
