find_package(cppzmq REQUIRED)
vedette_stage(wire PUBLIC vedette::model PRIVATE cppzmq)
