find_package(JPEG REQUIRED)
pkg_check_modules(HWY REQUIRED IMPORTED_TARGET libhwy)
vedette_opencv_modules(opencv core imgproc imgcodecs videoio calib3d calib geometry objdetect aruco)
vedette_stage(vision PUBLIC vedette::model ${opencv} PRIVATE JPEG::JPEG PkgConfig::HWY Threads::Threads)
