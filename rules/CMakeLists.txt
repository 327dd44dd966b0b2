find_package(Boost 1.74 REQUIRED)
vedette_stage(rules PUBLIC vedette::model PRIVATE Boost::headers)
