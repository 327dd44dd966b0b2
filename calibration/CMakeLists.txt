find_package(Ceres 2.1 REQUIRED)
vedette_stage(calibration PUBLIC vedette::vision vedette::files PRIVATE Ceres::ceres)
