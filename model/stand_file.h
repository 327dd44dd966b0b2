#pragma once

#include "model/table_file.h"

namespace vedette {

Stand read_stand(const JsonNode& node, MarkerIds& marker_ids);

}  // namespace vedette
