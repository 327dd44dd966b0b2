find_package(ICU REQUIRED COMPONENTS uc)
vedette_stage(model PUBLIC fmt::fmt PRIVATE ICU::uc WITHOUT nlohmann/json.hpp nlohmann/json_fwd.hpp)
if(WIN32)
  # See windows/utf8_paths.cpp.
  set(widening _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
  target_link_options(vedette_model INTERFACE LINKER:--wrap=${widening},--undefined=__wrap_${widening})
endif()
