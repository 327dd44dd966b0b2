#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>

namespace vedette {

/// A camera keeps its settings for the next program, so all that is changed is put back at the end. It is
/// written in a note first, by which the next run puts it back after a crash.
class ChangedControls {
 public:
  /// Sets a control, which the system has numbered. Returns false only if the camera has been unplugged.
  using Restore = std::function<bool(std::uint32_t id, int value)>;

  /// The camera must be streaming, so that the note cannot be that of a running program.
  ChangedControls(std::filesystem::path note, Restore restore);
  ~ChangedControls();
  ChangedControls(const ChangedControls&) = delete;
  ChangedControls& operator=(const ChangedControls&) = delete;

  /// Call it before each change. Only a control's first value is kept.
  void remember(std::uint32_t id, int value);
  /// Puts one control back now, if it was changed.
  void put_back(std::uint32_t id) const;

 private:
  void write_note() const;
  void put_all_back();

  std::filesystem::path note_;
  Restore restore_;
  std::map<std::uint32_t, int> as_found_;
};

}  // namespace vedette
