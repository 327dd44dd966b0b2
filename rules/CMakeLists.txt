find_package(Boost 1.74 REQUIRED)
vedette_stage(rules PUBLIC vedette::files PRIVATE $<BUILD_INTERFACE:Boost::headers>
              WITHOUT chrono ctime thread zmq.h zmq.hpp)
# Nothing here reads errno or traps on arithmetic. Saying so spares a branch in each square root and minimum,
# and changes no result.
target_compile_options(vedette_rules PRIVATE -fno-math-errno -fno-trapping-math)

# The rule files and the starter sets' games are put into the program as text, so that it runs from any folder.
set(data ${PROJECT_SOURCE_DIR}/datasets)
file(GLOB_RECURSE shipped CONFIGURE_DEPENDS RELATIVE ${data} ${data}/rules/*.json ${data}/games/starter-*.json)
list(FILTER shipped EXCLUDE REGEX "-start\\.json$")
set(SHIPPED_FILES "")
foreach(file ${shipped})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${data}/${file})
  file(READ ${data}/${file} text)
  string(REGEX REPLACE "^rules/|\\.json$" "" name ${file})
  string(APPEND SHIPPED_FILES "      {\"${name}\", R\"json(${text})json\"},\n")
endforeach()
configure_file(shipped_files.cpp.in shipped_files.cpp @ONLY)
target_sources(vedette_rules PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shipped_files.cpp)
