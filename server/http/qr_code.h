#pragma once

#include <string>
#include <vector>

namespace vedette {

/// A QR code's rows, with '#' for dark and ' ' for light, in its light margin.
std::vector<std::string> qr_rows(const std::string& text);

/// The rows for a terminal, two to a line, in black on white whatever its colours are.
std::string qr_for_terminal(const std::vector<std::string>& rows);

}  // namespace vedette
