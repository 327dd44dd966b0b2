#pragma once

namespace vedette {

/// Makes the fonts that were installed with the program known, beside the system's. Call it before any text
/// is laid out; only the first call does anything.
void offer_installed_fonts();

}  // namespace vedette
