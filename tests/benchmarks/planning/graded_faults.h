#pragma once

namespace vedette {

/// Prints what `vedette doctor` says, beside how the tracker does, as focus, light and marker size get worse.
void try_doctor();

}  // namespace vedette
