pkg_check_modules(VEDETTE_FILES REQUIRED IMPORTED_TARGET libzip pugixml)
vedette_stage(files PUBLIC vedette::model $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
              PRIVATE PkgConfig::VEDETTE_FILES)
if(VEDETTE_SANITIZE STREQUAL address)
  # Shows libFuzzer what the parsers compare their input with. It is too slow for the other stages.
  target_compile_options(vedette_files PRIVATE -fsanitize-coverage=trace-cmp)
endif()
find_package(Boost 1.74 REQUIRED)
target_link_libraries(vedette_files PRIVATE $<BUILD_INTERFACE:Boost::headers>)
