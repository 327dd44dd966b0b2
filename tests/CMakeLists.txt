find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
find_package(cppzmq REQUIRED)
find_package(rapidcheck REQUIRED)
pkg_check_modules(APRILTAG REQUIRED IMPORTED_TARGET apriltag)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC vedette::model GTest::gmock)
set_source_files_properties(support/files.cpp PROPERTIES COMPILE_DEFINITIONS
                            VEDETTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_source_files_properties(support/program.cpp PROPERTIES COMPILE_DEFINITIONS
                            VEDETTE_PROGRAM="${PROJECT_BINARY_DIR}/vedette")
vedette_warnings(test_support)

# vedette_tests(FOLDER libraries...) builds the files of tests/FOLDER as the program FOLDER_tests.
function(vedette_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE test_support GTest::gmock_main ${ARGN})
  # The work is done in the libraries; unoptimised tests build three times faster.
  target_compile_options(${folder}_tests PRIVATE -O0)
  vedette_warnings(${folder}_tests)
  gtest_discover_tests(${folder}_tests TEST_PREFIX ${folder}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 900)
endfunction()

vedette_tests(model)
vedette_tests(vision vedette::vision vedette::datasets)
vedette_tests(calibration vedette::calibration vedette::datasets)
vedette_tests(tracker vedette::tracker vedette::datasets)
vedette_tests(rules vedette::rules rapidcheck)
vedette_tests(wire vedette::wire cppzmq)
vedette_tests(overlay vedette::overlay vedette::vision)
vedette_tests(record vedette::record)
vedette_tests(datasets vedette::datasets vedette::vision)
vedette_tests(end_to_end vedette::tracker vedette::record vedette::datasets)
if(TARGET end_to_end_tests)
  add_dependencies(end_to_end_tests vedette)
endif()

# vedette_benchmark(FOLDER libraries...) builds tests/benchmarks/FOLDER as build/FOLDER_benchmark.
function(vedette_benchmark folder)
  file(GLOB sources CONFIGURE_DEPENDS benchmarks/${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${folder}_benchmark ${sources})
  target_link_libraries(${folder}_benchmark PRIVATE ${ARGN})
  set_target_properties(${folder}_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  vedette_warnings(${folder}_benchmark)
endfunction()

vedette_benchmark(rules vedette::rules benchmark::benchmark)
vedette_benchmark(vision vedette::tracker vedette::datasets PkgConfig::APRILTAG)
