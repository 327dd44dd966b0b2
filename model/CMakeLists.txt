find_package(ICU REQUIRED COMPONENTS uc)
vedette_stage(model PUBLIC fmt::fmt PRIVATE ICU::uc WITHOUT nlohmann/json.hpp nlohmann/json_fwd.hpp)
