#pragma once

#include "wire/table_status.h"
#include "wire/view_writer.h"

namespace vedette {

/// What one seat's pages are sent of a game. All of it is made from that seat's view.
class SeatPage {
 public:
  explicit SeatPage(View view) : writer_(std::move(view)) {}

  void update(View view, TableStatus status);

  /// A digest of the state and its picture, with the site's own members. It is never negative.
  int news(const Json& site);
  /// All that a ViewWriter gives, the units' names and places, the rules' words, the stage, and those
  /// members.
  std::string state_text(const Json& site);
  Drawing drawing(const std::string& focus = "");
  /// As `vedette odds`, with the "totals" that a test's dice can make. Throws InputError for what the seat
  /// may not be told.
  Json odds(const Question& question);

 private:
  void write();

  ViewWriter writer_;
  TableStatus status_;
  std::optional<std::size_t> digest_;  ///< Nothing until the view has been written.
};

}  // namespace vedette
