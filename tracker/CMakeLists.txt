vedette_stage(tracker PUBLIC vedette::calibration PRIVATE Threads::Threads)
