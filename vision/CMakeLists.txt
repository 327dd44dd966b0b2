find_package(JPEG REQUIRED)
pkg_check_modules(VEDETTE_VISION REQUIRED IMPORTED_TARGET ${VEDETTE_VISION_PACKAGES})
vedette_opencv_modules(opencv core imgproc imgcodecs calib3d calib geometry objdetect aruco)
# Before 5.0, the module of this name is another, which Vedette does not use.
if(OpenCV_VERSION VERSION_GREATER_EQUAL 5)
  list(APPEND opencv opencv_stereo)
endif()
vedette_stage(vision PUBLIC vedette::platform ${opencv}
              PRIVATE JPEG::JPEG PkgConfig::VEDETTE_VISION Threads::Threads)
# Highway includes these again for each instruction set.
set_source_files_properties(detection/blurred_marker.cpp detection/dark_mask.cpp fit/patch.cpp fit/picture_kernels.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# GraphicsMagick's names, such as Image, are in no namespace.
set_source_files_properties(sources/picture_size.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
