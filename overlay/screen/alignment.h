#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "model/projector.h"
#include "overlay/paint/projection.h"

namespace vedette {

/// How one projector's picture lies on the table: by a calibration or by four corners, whichever was made
/// last.
class PictureAlignment {
 public:
  /// Either file may be missing, or have no name. Throws InputError if the one to use is spoilt.
  PictureAlignment(std::filesystem::path corners_file, std::filesystem::path projector_file);
  /// The same, but a spoilt file is passed over, and `problem` says why. The next `save` replaces it.
  PictureAlignment(std::filesystem::path corners_file, std::filesystem::path projector_file,
                   std::string& problem);

  /// With neither, the table fits the picture.
  PixelFromTable projection(Vec2 table_mm, Vec2 picture_px) const;
  /// Where that puts the table's corners.
  Corners corners(Vec2 table_mm, Vec2 picture_px) const;
  const std::optional<Projector>& projector() const { return projector_; }
  bool is_set() const { return projector_ || corners_; }

  void use(const Corners& corners);
  void use(const Projector& projector) { projector_ = projector; }
  /// Writes the one in use to its file. Throws InputError.
  void save() const;

 private:
  void load();

  std::filesystem::path corners_file_;
  std::filesystem::path projector_file_;
  std::optional<Corners> corners_;
  std::optional<Projector> projector_;
};

}  // namespace vedette
