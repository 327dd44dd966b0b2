vedette_stage(model PUBLIC $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> fmt::fmt)
if(VEDETTE_SANITIZE STREQUAL address)
  # Shows libFuzzer what the parsers compare their input with. It is too slow for the other stages.
  target_compile_options(vedette_model PRIVATE -fsanitize-coverage=trace-cmp)
endif()
