#include "vision/sources/heic_boxes.h"

#include <algorithm>
#include <vector>

namespace vedette {
namespace {

/// Removes a big-endian number from the front. What is missing counts for nothing.
std::size_t take_number(std::string_view& bytes, std::size_t width) {
  std::size_t number = 0;
  for (const char byte : bytes.substr(0, width)) number = number << 8U | static_cast<unsigned char>(byte);
  bytes.remove_prefix(std::min(width, bytes.size()));
  return number;
}

struct HeicBox {
  std::string_view name;
  std::string_view body;
};

/// Up to the first that is not whole.
std::vector<HeicBox> boxes_in(std::string_view bytes) {
  constexpr std::size_t kMostBoxes = 100'000;
  std::vector<HeicBox> boxes;
  while (bytes.size() >= 8 && boxes.size() < kMostBoxes) {
    std::string_view rest = bytes;
    std::size_t size = take_number(rest, 4);
    const std::string_view name = rest.substr(0, 4);
    rest.remove_prefix(4);
    if (size == 1) size = take_number(rest, 8);
    const std::size_t header = bytes.size() - rest.size();
    if (size < header || size > bytes.size()) break;
    boxes.push_back({name, rest.substr(0, size - header)});
    bytes.remove_prefix(size);
  }
  return boxes;
}

std::string_view body_of(std::string_view name, std::string_view bytes) {
  for (const HeicBox& box : boxes_in(bytes)) {
    if (box.name == name) return box.body;
  }
  return {};
}

/// Removes a box's version and flags, and returns the width of its items' ids.
std::size_t take_id_width(std::string_view& body) { return take_number(body, 4) >> 24U == 0 ? 2 : 4; }

std::string_view meta_of(std::string_view file) {
  std::string_view meta = body_of("meta", file);
  take_number(meta, 4);
  return meta;
}

std::vector<HeicBox> main_properties(std::string_view meta) {
  std::string_view main = body_of("pitm", meta);
  const std::size_t main_id = take_number(main, take_id_width(main));
  const std::vector<HeicBox> listed = boxes_in(body_of("ipco", body_of("iprp", meta)));
  std::string_view owners = body_of("ipma", body_of("iprp", meta));
  const std::size_t place_width = owners.size() > 3 && (owners[3] & 1) != 0 ? 2 : 1;
  const std::size_t id_width = take_id_width(owners);
  take_number(owners, 4);
  std::vector<HeicBox> properties;
  while (!owners.empty() && properties.empty()) {
    const bool is_main = take_number(owners, id_width) == main_id;
    for (std::size_t count = take_number(owners, 1); count > 0; --count) {
      // The top bit says whether it may be ignored.
      const std::size_t place = take_number(owners, place_width) & (place_width == 1 ? 0x7FU : 0x7FFFU);
      if (is_main && place >= 1 && place <= listed.size()) properties.push_back(listed[place - 1]);
    }
  }
  return properties;
}

}  // namespace

void hide_shared_references(std::string& file) {
  std::string_view references = body_of("iref", meta_of(file));
  const std::size_t id_width = take_id_width(references);
  for (const HeicBox& box : boxes_in(references)) {
    const bool is_shared = box.body.size() > 2 * id_width + 2;
    if (is_shared && box.name != "dimg") std::ranges::copy_n("free", 4, &file[box.name.data() - file.data()]);
  }
}

std::optional<Orientation> sole_turn_of(std::string_view file) {
  std::optional<Orientation> turn;
  for (HeicBox& property : main_properties(meta_of(file))) {
    if (property.name == "imir" || property.name == "clap") return std::nullopt;
    if (property.name == "irot") turn = anticlockwise_by(static_cast<int>(take_number(property.body, 1)));
  }
  return turn;
}

}  // namespace vedette
