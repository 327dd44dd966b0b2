# VEDETTE_SANITIZE=address builds everything with AddressSanitizer and UndefinedBehaviorSanitizer, and with the
# counters that steer libFuzzer. VEDETTE_SANITIZE=thread builds it with ThreadSanitizer.
if(NOT VEDETTE_SANITIZE)
  return()
elseif(NOT CMAKE_CXX_COMPILER_ID MATCHES Clang)
  message(FATAL_ERROR "VEDETTE_SANITIZE needs clang: start a new build folder with -DCMAKE_CXX_COMPILER=clang++.")
elseif(VEDETTE_SANITIZE STREQUAL address)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
elseif(VEDETTE_SANITIZE STREQUAL thread)
  set(sanitizers -fsanitize=thread)
else()
  message(FATAL_ERROR "VEDETTE_SANITIZE is address or thread, not ${VEDETTE_SANITIZE}.")
endif()

set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only -fno-omit-frame-pointer")
add_compile_options(${sanitizers})
add_link_options(${sanitizers})
