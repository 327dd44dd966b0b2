# Fails if a file under FOLDER includes a stage that is not among STAGES, a header among WITHOUT, or, outside
# platform/linux and platform/windows, anything that is for one operating system. Both have per_thread.h's pthreads.
cmake_minimum_required(VERSION 3.22)

set(system_headers "^(sys|linux|net|netinet|arpa|platform/linux|platform/windows)/" "^(windows|winsock2|io|shlobj)\\.h$"
                   "^(unistd|fcntl|poll|spawn|signal|pthread|dirent|dlfcn|ifaddrs|netdb|pwd|termios|malloc)\\.h$")
list(JOIN system_headers "|" system_headers)
list(JOIN STAGES ", " allowed)

file(GLOB_RECURSE files ${FOLDER}/*.cpp ${FOLDER}/*.h)
foreach(file ${files})
  file(STRINGS ${file} lines REGEX "^#include [<\"]")
  foreach(line ${lines})
    string(REGEX MATCH "[<\"]([^>\"]+)" header "${line}")
    set(header ${CMAKE_MATCH_1})
    if(header IN_LIST WITHOUT)
      message(SEND_ERROR "${file} includes ${header}, which its folder is to do without.")
    elseif(header MATCHES "${system_headers}" AND NOT file MATCHES "/platform/((linux|windows)/[^/]+|per_thread\\.h)$")
      message(SEND_ERROR "${file} includes ${header}, which is for one system: go through platform/system.h.")
    elseif(line MATCHES "\"([^/\"]+)/" AND NOT CMAKE_MATCH_1 IN_LIST STAGES AND NOT CMAKE_MATCH_1 STREQUAL vedette)
      message(SEND_ERROR "${file} includes ${header}, but its folder may use only: ${allowed}.")
    endif()
  endforeach()
endforeach()
