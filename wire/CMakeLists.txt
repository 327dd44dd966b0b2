find_package(cppzmq REQUIRED)
pkg_check_modules(LIBLO REQUIRED IMPORTED_TARGET liblo)
vedette_stage(wire PUBLIC vedette::battle PRIVATE cppzmq PkgConfig::LIBLO)
