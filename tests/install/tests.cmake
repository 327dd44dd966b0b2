# Built here too, so that the linter sees it.
add_executable(library_example install/example/main.cpp)
target_link_libraries(library_example PRIVATE vedette::rules vedette::vision)
vedette_target(library_example)

# A sanitized build is not one to install.
if(VEDETTE_SANITIZE)
  return()
endif()
# `fetched` builds the libraries afresh, so it is left to .ci/full.
foreach(case installed packaged found layers)
  add_test(NAME install.${case} COMMAND ${CMAKE_CURRENT_LIST_DIR}/install_test ${case} ${PROJECT_BINARY_DIR})
  set_tests_properties(install.${case} PROPERTIES TIMEOUT 1500 SKIP_RETURN_CODE 77)
endforeach()
