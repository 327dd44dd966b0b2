find_package(JPEG REQUIRED)
pkg_check_modules(HWY REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(MEDIA REQUIRED IMPORTED_TARGET libavformat libavcodec libavutil libswscale libexif)
vedette_opencv_modules(opencv core imgproc imgcodecs calib3d calib geometry objdetect aruco)
vedette_stage(vision PUBLIC vedette::platform ${opencv}
              PRIVATE JPEG::JPEG PkgConfig::MEDIA PkgConfig::HWY Threads::Threads)
# Highway includes these again for each instruction set.
set_source_files_properties(fit/patch.cpp fit/picture_kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
