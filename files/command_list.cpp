#include "files/command_list.h"

#include "files/strict_json.h"
#include "model/text.h"

namespace vedette {

JsonNode parse_command_list(std::string_view bytes, std::string source) {
  const std::string text = strict_json(to_clean_utf8(bytes));
  if (trimmed(text).starts_with('[')) return JsonNode::parse(text, std::move(source));
  std::string list = "[";
  char last = '[';  // Of what is not a space.
  bool in_string = false;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (!in_string && letter == '{' && depth++ == 0 && last == '}') list += ',';
    if (!in_string && letter == '}') --depth;
    if (letter == '"') in_string = !in_string;
    if (letter != ' ' && letter != '\t' && letter != '\n') last = letter;
    list += letter;
    if (letter == '\\' && at + 1 < text.size()) list += text[++at];
  }
  return JsonNode::parse(list + ']', std::move(source));
}

}  // namespace vedette
