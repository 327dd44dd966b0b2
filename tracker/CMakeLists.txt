vedette_stage(tracker PUBLIC vedette::calibration)
