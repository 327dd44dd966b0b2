#include "overlay/paint/fonts.h"

#include <mutex>

#include <fontconfig/fontconfig.h>

#include "platform/system.h"

namespace vedette {

void offer_installed_fonts() {
  static std::once_flag once;
  std::call_once(once, [] {
    const std::filesystem::path folder = program_folder().parent_path() / "share" / "vedette" / "fonts";
    if (std::error_code ignored; !std::filesystem::is_directory(folder, ignored)) return;
    FcConfigAppFontAddDir(nullptr, reinterpret_cast<const FcChar8*>(folder.u8string().c_str()));
  });
}

}  // namespace vedette
