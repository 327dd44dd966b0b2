#include "overlay/screen/alignment.h"

#include "files/projector_file.h"
#include "model/error.h"
#include "model/outlines.h"
#include "model/whole_file.h"

namespace vedette {

namespace fs = std::filesystem;

PictureAlignment::PictureAlignment(fs::path corners_file, fs::path projector_file)
    : corners_file_(std::move(corners_file)), projector_file_(std::move(projector_file)) {
  load();
}

PictureAlignment::PictureAlignment(fs::path corners_file, fs::path projector_file, std::string& problem)
    : corners_file_(std::move(corners_file)), projector_file_(std::move(projector_file)) {
  try {
    load();
  } catch (const InputError& error) {
    problem = error.what();
  }
}

void PictureAlignment::load() {
  std::error_code ignored;  // A missing file is older than any other.
  if (fs::last_write_time(projector_file_, ignored) > fs::last_write_time(corners_file_, ignored)) {
    projector_ = load_projector(projector_file_);
  } else {
    corners_ = load_corners(corners_file_);
  }
}

PixelFromTable PictureAlignment::projection(Vec2 table_mm, Vec2 picture_px) const {
  return projector_ ? projection_of(*projector_, picture_px)
                    : projection_through(corners(table_mm, picture_px), table_mm, picture_px);
}

Corners PictureAlignment::corners(Vec2 table_mm, Vec2 picture_px) const {
  if (!projector_) return corners_.value_or(fitted_corners(table_mm, picture_px));
  Corners corners{};
  for (std::size_t index = 0; index < corners.size(); ++index) {
    corners[index] = projector_->share_at(at_height(rectangle({}, table_mm)[index], 0));
  }
  return could_be_a_rectangle(corners) ? corners : fitted_corners(table_mm, picture_px);
}

void PictureAlignment::use(const Corners& corners) {
  corners_ = corners;
  projector_.reset();
}

void PictureAlignment::save() const {
  if (projector_) {
    std::error_code ignored;  // write_file says what is wrong.
    fs::create_directories(projector_file_.parent_path(), ignored);
    write_file(projector_file_, projector_text(*projector_));
  } else if (corners_) {
    save_corners(corners_file_, *corners_);
  }
}

}  // namespace vedette
