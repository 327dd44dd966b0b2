find_package(SQLite3 REQUIRED)
vedette_opencv_modules(opencv core imgproc imgcodecs)
vedette_stage(record PUBLIC vedette::overlay ${opencv} PRIVATE SQLite::SQLite3)
