#include "app/archivist.h"

namespace vedette {

std::unique_ptr<Aide> make_archivist(LiveGame& /*game*/) { return std::make_unique<Aide>(); }

}  // namespace vedette
