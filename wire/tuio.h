#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>

#include "model/poses.h"

namespace vedette {

/// Sends the stands over UDP as TUIO 1.1 objects, for programs made for tangible tables.
class TuioSender {
 public:
  /// `address` is HOST or HOST:PORT. Throws InputError.
  TuioSender(const std::string& address, Vec2 table_mm);

  /// Sends every stand that is not lost. `time_s` is for their speeds.
  void send(std::span<const StandPose> stands, double time_s);

 private:
  /// In TUIO's terms: shares of the table from its far left corner, and turns clockwise from facing the far
  /// edge.
  struct Object {
    int session = 0;
    Vec2 place;
    double turns = 0;
    Vec2 velocity;
    double spin = 0;
    double acceleration = 0;
    double spin_acceleration = 0;
  };

  void follow(std::span<const StandPose> stands, double time_s);

  std::unique_ptr<void, void (*)(void*)> address_;
  Vec2 table_mm_;
  std::map<int, Object> objects_;  ///< By marker.
  double time_s_ = 0;
  int sessions_ = 0;
  int frames_ = 0;
};

}  // namespace vedette
