cmake_minimum_required(VERSION 3.22)
project(Vedette VERSION 0.1.0 LANGUAGES C CXX)

option(VEDETTE_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(VEDETTE_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# -O3 compiles markedly slower, and the hot loops are vectorised by hand.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

include(cmake/targets.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenCV 4.6 QUIET)
if(NOT OpenCV_FOUND)
  find_package(OpenCV 5 REQUIRED)
endif()

foreach(stage model platform vision calibration tracker rules wire overlay record web datasets app)
  add_subdirectory(${stage})
endforeach()

if(VEDETTE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
