#include "server/http/qr_code.h"

#include <memory>
#include <stdexcept>

#include <qrencode.h>

namespace vedette {

std::vector<std::string> qr_rows(const std::string& text) {
  constexpr int kMargin = 4;
  const std::unique_ptr<QRcode, decltype(&QRcode_free)> code(
      QRcode_encodeString8bit(text.c_str(), 0, QR_ECLEVEL_M), QRcode_free);
  if (!code) throw std::runtime_error("the link is too long for a QR code");
  const int side = code->width + 2 * kMargin;
  std::vector<std::string> rows(side, std::string(side, ' '));
  for (int row = 0; row < code->width; ++row) {
    for (int column = 0; column < code->width; ++column) {
      if ((code->data[row * code->width + column] & 1) != 0) rows[row + kMargin][column + kMargin] = '#';
    }
  }
  return rows;
}

std::string qr_for_terminal(const std::vector<std::string>& rows) {
  std::string text;
  for (std::size_t row = 0; row < rows.size(); row += 2) {
    text += "\x1b[30;107m";
    for (std::size_t column = 0; column < rows[row].size(); ++column) {
      const bool upper = rows[row][column] == '#';
      const bool lower = row + 1 < rows.size() && rows[row + 1][column] == '#';
      text += upper && lower ? "█" : upper ? "▀" : lower ? "▄" : " ";
    }
    text += "\x1b[0m\n";
  }
  return text;
}

}  // namespace vedette
