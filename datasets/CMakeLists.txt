vedette_opencv_modules(opencv core imgproc imgcodecs)
vedette_stage(datasets PUBLIC vedette::model ${opencv})
