#include "platform/windows/folders.h"

#include <cstdlib>

#include <shlobj.h>

#include "platform/system.h"
#include "platform/windows/com.h"

namespace vedette {
namespace {

/// Wherever OneDrive or the user has moved it, and whatever it is called in the user's language.
std::filesystem::path known_folder(const KNOWNFOLDERID& id) {
  wchar_t* found = nullptr;
  SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, nullptr, &found);
  return take_com_text(found);
}

}  // namespace

std::filesystem::path program_file() {
  constexpr DWORD kLongestPath = 32768;
  std::wstring path(kLongestPath, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), kLongestPath));
  return path;
}

std::filesystem::path program_folder() { return program_file().parent_path(); }

std::filesystem::path documents_folder() {
  // A school or a firm may keep Documents on a server, which is out of reach at the club. Nor does libstdc++
  // understand such a path.
  std::filesystem::path documents = known_folder(FOLDERID_Documents);
  return documents.is_absolute() ? documents : known_folder(FOLDERID_Profile);
}

std::filesystem::path settings_folder() {
  const wchar_t* chosen = _wgetenv(L"LOCALAPPDATA");
  const bool is_chosen = chosen != nullptr && *chosen != L'\0';
  return (is_chosen ? std::filesystem::path(chosen) : known_folder(FOLDERID_LocalAppData)) / "Vedette";
}

}  // namespace vedette
