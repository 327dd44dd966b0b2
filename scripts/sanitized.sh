# Sourced by the scripts that build and run under clang's sanitizers.

# configure_sanitized KIND prepares build/KIND.
configure_sanitized() {
  scripts/setup sanitizers
  cmake -S . -B "build/$1" -G Ninja -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DVEDETTE_SANITIZE="$1"
}

export UBSAN_OPTIONS=print_stacktrace=1
export LSAN_OPTIONS=suppressions=$PWD/tests/sanitizers/leaks.txt:print_suppressions=0
# Debian's libraries are not instrumented, so their own atomics are out of its sight.
export TSAN_OPTIONS=ignore_noninstrumented_modules=1:halt_on_error=1:atexit_sleep_ms=0
