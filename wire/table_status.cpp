#include "wire/table_status.h"

#include "files/json_build.h"

namespace vedette {

Json unread_json(const TableStatus& status) {
  const std::optional<UnreadStands>& unread = status.unread;
  return unread ? json_object("markers", unread->markers, "expected", unread->expected, "cause",
                              unread->cause, "text", unread->text)
                : Json();
}

}  // namespace vedette
