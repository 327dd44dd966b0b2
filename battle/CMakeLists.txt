vedette_stage(battle PUBLIC vedette::rules
              WITHOUT chrono ctime thread nlohmann/json.hpp files/json_build.h files/json_node.h files/json_value.h)
