// MinGW's libstdc++ 12 writes a path as UTF-8, but reads one from a std::string by the C locale, which
// msvcrt.dll cannot set to UTF-8: "é" would name a file "Ã©". So the linker is told, in model/CMakeLists.txt,
// to use this function wherever std::codecvt<wchar_t, char, std::mbstate_t>::do_in is wanted.

#include <cwchar>
#include <locale>

#include <unicode/utf16.h>
#include <unicode/utf8.h>

namespace vedette {

std::codecvt_base::result widen_utf8(
    const void* facet, std::mbstate_t& state, const char* from, const char* from_end, const char*& from_next,
    wchar_t* to, wchar_t* to_end,
    wchar_t*& to_next) asm("__wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_");

/// A byte that is no part of a letter becomes U+FFFD, so that no name throws, as none does on Linux.
std::codecvt_base::result widen_utf8(const void* /*facet*/, std::mbstate_t& /*state*/, const char* from,
                                     const char* from_end, const char*& from_next, wchar_t* to,
                                     wchar_t* to_end, wchar_t*& to_next) {
  from_next = from;
  to_next = to;
  while (from_next != from_end) {
    int bytes = 0;
    UChar32 letter = 0;
    // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): ICU's macro.
    U8_NEXT_OR_FFFD(from_next, bytes, from_end - from_next, letter);
    if (to_end - to_next < U16_LENGTH(letter)) return std::codecvt_base::partial;
    int units = 0;
    U16_APPEND_UNSAFE(to_next, units, letter);
    from_next += bytes;
    to_next += units;
  }
  return std::codecvt_base::ok;
}

}  // namespace vedette
