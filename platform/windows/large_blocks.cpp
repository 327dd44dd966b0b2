#include "platform/large_blocks.h"

namespace vedette {

// Windows' heap always does so, with blocks of a megabyte and more.
void give_back_large_blocks() {}

}  // namespace vedette
