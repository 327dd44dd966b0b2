#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/request.h"

namespace vedette {

/// The files that a battle is asked to read and to add to. Everything here throws InputError.
class Archive {
 public:
  virtual ~Archive() = default;

  virtual std::vector<std::string> position_names() = 0;
  /// Returns the name of its file.
  virtual std::string save_position(const std::string& name, std::span<const StandPose> stands) = 0;
  virtual std::vector<StandPose> load_position(const LayOut& request) = 0;

  /// `id` is the request's, so that an undo can take it back.
  virtual void add_photograph(const AddPhotograph& request, const std::string& id) = 0;
  /// Returns the event that was amended, if it was an event.
  virtual std::optional<Event> amend(const Amend& request, const std::string& id, const Seat& from) = 0;
};

}  // namespace vedette
