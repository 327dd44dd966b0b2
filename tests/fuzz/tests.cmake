# The table of parsers, the tests that replay it, and in a build with AddressSanitizer the libFuzzer program.
file(GLOB parser_sources CONFIGURE_DEPENDS fuzz/parsers/*.cpp)
add_library(fuzz_parsers STATIC ${parser_sources})
target_link_libraries(fuzz_parsers PUBLIC test_support vedette::app)
target_compile_options(fuzz_parsers PRIVATE -O0)
vedette_target(fuzz_parsers)

vedette_tests(fuzz fuzz_parsers)

# A target in every build, so that the linter sees it.
add_library(fuzz_entry OBJECT EXCLUDE_FROM_ALL fuzz/libfuzzer/main.cpp)
target_link_libraries(fuzz_entry PUBLIC fuzz_parsers)
vedette_target(fuzz_entry)

if(VEDETTE_SANITIZE STREQUAL "address")
  add_executable(fuzz)
  target_link_libraries(fuzz PRIVATE fuzz_entry)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
