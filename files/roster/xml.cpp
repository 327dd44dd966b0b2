#include "files/roster/xml.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "files/roster/limits.h"
#include "model/error.h"
#include "model/limits.h"
#include "model/text.h"

namespace vedette {
namespace {

std::string_view without_prefix(std::string_view name) { return name.substr(name.find(':') + 1); }

std::string clean(std::string_view text) {
  const bool is_ascii = std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; });
  return is_ascii ? std::string(text) : to_clean_utf8(text);
}

struct DepthCheck : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& node) override {
    return node.type() != pugi::node_element || static_cast<std::size_t>(depth()) < kDeepestNesting;
  }
};

}  // namespace

XmlFile::XmlFile(std::string_view bytes, const std::string& source) {
  const std::string text = to_clean_utf8(bytes);
  const auto limit = [&](char sign, std::size_t most, std::string_view things) {
    if (static_cast<std::size_t>(std::ranges::count(text, sign)) > most)
      throw InputError(
          fmt::format("{} has over {} {}; save the list in a file by itself.", source, most, things));
  };
  limit('<', kMostXmlTags, "tags");
  limit('=', kMostXmlAttributes, "attributes");
  // The library expands none, and so would misread a file that relies on them.
  if (text.find("<!ENTITY") != std::string::npos)
    throw InputError(fmt::format("{} declares XML entities, as no list does; save it again.", source));
  if (!document_.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata,
                             pugi::encoding_utf8))
    throw InputError(fmt::format("{} is damaged, or has a password; save it again, with none.", source));
  if (DepthCheck check; !document_.traverse(check))
    throw InputError(fmt::format("{} has over {} tags within tags; save it again.", source, kDeepestNesting));
}

bool is_named(pugi::xml_node node, std::string_view name) { return without_prefix(node.name()) == name; }

pugi::xml_node child_named(pugi::xml_node node, std::string_view name) {
  return node.find_child([&](pugi::xml_node child) { return is_named(child, name); });
}

std::vector<pugi::xml_node> children_named(pugi::xml_node node, std::string_view name) {
  std::vector<pugi::xml_node> children;
  for (const pugi::xml_node child : node.children()) {
    if (is_named(child, name)) children.push_back(child);
  }
  return children;
}

std::string attribute_text(pugi::xml_node node, std::string_view name) {
  return clean(
      node.find_attribute([&](pugi::xml_attribute each) { return without_prefix(each.name()) == name; })
          .value());
}

std::size_t attribute_count(pugi::xml_node node, std::string_view name, std::size_t fallback) {
  constexpr std::size_t kMost = 1'000'000'000;
  const std::string text = attribute_text(node, name);
  std::size_t count = fallback;
  const std::errc error = std::from_chars(text.data(), text.data() + text.size(), count).ec;
  return error == std::errc::result_out_of_range ? kMost : std::min(count, kMost);
}

std::string element_text(pugi::xml_node node) {
  std::string text;
  if (node.type() == pugi::node_pcdata || node.type() == pugi::node_cdata) text = node.value();
  for (const pugi::xml_node child : node.children()) text += child.value();
  return clean(text);
}

}  // namespace vedette
