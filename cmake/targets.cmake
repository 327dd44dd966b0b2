# A folder named linux or windows is built only for that system.
if(WIN32)
  set(VEDETTE_SYSTEM windows)
  set(VEDETTE_OTHER_SYSTEM linux)
else()
  set(VEDETTE_SYSTEM linux)
  set(VEDETTE_OTHER_SYSTEM windows)
endif()

# What every target of this project is built with. The internal headers are not passed on to other projects.
function(vedette_target target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
  if(VEDETTE_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN UNICODE _WIN32_WINNT=0x0A00)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL EXECUTABLE)
      target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/packaging/windows/vedette.rc)
      # As much stack as a thread has on Linux.
      target_link_options(${target} PRIVATE LINKER:--stack,8388608)
    endif()
  endif()

  # Each folder's files are compiled as one, but for those that have flags of their own.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${VEDETTE_UNITY} UNITY_BUILD_MODE GROUP)
  # g++ would take those files for headers.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${group}")
  endforeach()
endfunction()

# vedette_stage(NAME [PUBLIC libraries...] [PRIVATE libraries...] [WITHOUT headers...])
# Builds the current folder, but for any main.cpp, as the library vedette::NAME. The build fails if the folder includes
# a stage that it does not link, a header of the operating system, or one named after WITHOUT.
function(vedette_stage name)
  cmake_parse_arguments(ARG "" "" "PUBLIC;PRIVATE;WITHOUT" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
  list(FILTER sources EXCLUDE REGEX "/${VEDETTE_OTHER_SYSTEM}/[^/]+$")
  add_library(vedette_${name} STATIC ${sources})
  add_library(vedette::${name} ALIAS vedette_${name})
  set_target_properties(vedette_${name} PROPERTIES EXPORT_NAME ${name})
  target_link_libraries(vedette_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  vedette_target(vedette_${name})
  vedette_check_includes(vedette_${name} ${name} ${ARG_WITHOUT})
endfunction()

function(vedette_check_includes target stage)
  set(stages ${stage})
  get_target_property(libraries ${target} LINK_LIBRARIES)
  foreach(library ${libraries})
    if(library MATCHES "^vedette::(.*)")
      get_target_property(theirs vedette_${CMAKE_MATCH_1} VEDETTE_STAGES)
      list(APPEND stages ${theirs})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES stages)
  set_target_properties(${target} PROPERTIES VEDETTE_STAGES "${stages}")

  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_includes.cmake)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp *.h)
  add_custom_command(
    OUTPUT includes_checked
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} "-DSTAGES=${stages}" "-DWITHOUT=${ARGN}" -P ${script}
    COMMAND ${CMAKE_COMMAND} -E touch includes_checked
    DEPENDS ${files} ${script}
    COMMENT "Checking what ${stage}/ includes"
    VERBATIM)
  target_sources(${target} PRIVATE includes_checked)
endfunction()

# The OpenCV modules, of those named, that this version of OpenCV has. They were regrouped in 4.7 and 5.0.
function(vedette_opencv_modules result)
  list(TRANSFORM ARGN PREPEND opencv_)
  set(found)
  foreach(module ${ARGN})
    if(TARGET ${module})
      list(APPEND found ${module})
    endif()
  endforeach()
  set(${result} ${found} PARENT_SCOPE)
endfunction()
