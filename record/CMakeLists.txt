find_package(SQLite3 REQUIRED)
pkg_check_modules(FILM REQUIRED IMPORTED_TARGET libavformat libavcodec libavutil)
vedette_opencv_modules(opencv core imgproc imgcodecs)
vedette_stage(record PUBLIC vedette::overlay ${opencv} PRIVATE SQLite::SQLite3 PkgConfig::FILM)
