# Another project that uses Vedette's libraries: installed ones, or those at the git URL in VEDETTE_URL.
cmake_minimum_required(VERSION 3.22)
project(LibraryExample LANGUAGES CXX)

if(VEDETTE_URL)
  include(FetchContent)
  FetchContent_Declare(vedette GIT_REPOSITORY ${VEDETTE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(vedette)
else()
  find_package(Vedette 0.1 REQUIRED COMPONENTS rules vision)
endif()

add_executable(library_example main.cpp)
target_link_libraries(library_example PRIVATE vedette::rules vedette::vision)
