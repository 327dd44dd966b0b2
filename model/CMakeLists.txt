vedette_stage(model PUBLIC nlohmann_json::nlohmann_json fmt::fmt)
