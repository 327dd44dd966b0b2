#pragma once

// XML within limits. Names are matched without their prefixes, which each program chooses for itself.

#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

namespace vedette {

class XmlFile {
 public:
  /// Throws InputError if it is damaged, past the limits, or declares entities.
  XmlFile(std::string_view bytes, const std::string& source);

  pugi::xml_node root() const { return document_.document_element(); }

 private:
  pugi::xml_document document_;
};

bool is_named(pugi::xml_node node, std::string_view name);
/// The first; or an empty node, which has no children or attributes.
pugi::xml_node child_named(pugi::xml_node node, std::string_view name);
std::vector<pugi::xml_node> children_named(pugi::xml_node node, std::string_view name);
/// As UTF-8, whatever its character references stood for. Empty if there is none.
std::string attribute_text(pugi::xml_node node, std::string_view name);
/// A whole number from 0 to a thousand million, or `fallback` if it is not there or no number.
std::size_t attribute_count(pugi::xml_node node, std::string_view name, std::size_t fallback);
/// The text directly in an element, as UTF-8.
std::string element_text(pugi::xml_node node);

}  // namespace vedette
