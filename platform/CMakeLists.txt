vedette_stage(platform PUBLIC vedette::model PRIVATE Threads::Threads)
