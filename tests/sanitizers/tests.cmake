add_library(plain_threads OBJECT EXCLUDE_FROM_ALL sanitizers/plain_threads.cpp)
target_link_libraries(plain_threads PRIVATE opencv_core)
vedette_target(plain_threads)
if(VEDETTE_SANITIZE STREQUAL thread)
  target_link_libraries(vedette_vision INTERFACE $<BUILD_INTERFACE:$<TARGET_OBJECTS:plain_threads>>)
  add_dependencies(vedette_vision plain_threads)
  # These count allocations with an operator new of their own, which gives way to the sanitizer's and counts nothing.
  target_link_options(tracker_tests PRIVATE LINKER:--allow-multiple-definition)
endif()
