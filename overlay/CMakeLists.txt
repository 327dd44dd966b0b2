pkg_check_modules(PANGOCAIRO REQUIRED IMPORTED_TARGET pangocairo fontconfig)
pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)
vedette_stage(overlay PUBLIC vedette::platform vedette::wire PRIVATE PkgConfig::PANGOCAIRO PkgConfig::SDL2)
