vedette_stage(model PUBLIC fmt::fmt WITHOUT nlohmann/json.hpp nlohmann/json_fwd.hpp)
