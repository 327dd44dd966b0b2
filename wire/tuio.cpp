#include "wire/tuio.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <lo/lo.h>

#include "model/error.h"

namespace vedette {
namespace {

constexpr const char* kProfile = "/tuio/2Dobj";

void* open_address(const std::string& address) {
  constexpr int kHighestPort = 65535;
  const std::size_t colon = address.find(':');
  const std::string host = address.substr(0, colon);
  const std::string port = colon == std::string::npos ? "3333" : address.substr(colon + 1);
  int number = 0;
  const auto read = std::from_chars(port.data(), port.data() + port.size(), number);
  if (host.empty() || read.ptr != port.data() + port.size() || number < 1 || number > kHighestPort) {
    throw InputError(fmt::format("\"{}\" is no address for TUIO; write it like 127.0.0.1:3333.", address));
  }
  return lo_address_new(host.c_str(), port.c_str());
}

void free_address(void* address) { lo_address_free(static_cast<lo_address>(address)); }

/// One packet of messages.
class Bundle {
 public:
  Bundle() = default;
  ~Bundle() { lo_bundle_free_recursive(bundle_); }
  Bundle(const Bundle&) = delete;
  Bundle& operator=(const Bundle&) = delete;

  /// Adds a message, which the bundle owns, for its arguments to be added to.
  lo_message add(const char* word) {
    lo_message message = lo_message_new();
    lo_message_add_string(message, word);
    lo_bundle_add_message(bundle_, kProfile, message);
    return message;
  }
  std::size_t bytes() const { return lo_bundle_length(bundle_); }
  bool send(void* address) const { return lo_send_bundle(static_cast<lo_address>(address), bundle_) >= 0; }

 private:
  lo_bundle bundle_ = lo_bundle_new({0, 1});  // The time tag that means "at once".
};

}  // namespace

TuioSender::TuioSender(const std::string& address, Vec2 table_mm)
    : address_(open_address(address), free_address), table_mm_(table_mm) {
  // A host that cannot be found would otherwise be sought again, slowly, for every frame.
  Bundle hello;
  lo_message_add_string(hello.add("source"), "Vedette");
  hello.add("alive");
  lo_message_add_int32(hello.add("fseq"), -1);
  if (!hello.send(address_.get())) {
    throw InputError(
        fmt::format("TUIO cannot be sent to {}; check the computer's name or address.", address));
  }
}

void TuioSender::follow(std::span<const StandPose> stands, double time_s) {
  const double step_s = time_s - time_s_;
  time_s_ = time_s;
  std::map<int, Object> objects;
  for (const StandPose& stand : stands) {
    if (stand.state == StandState::kLost) continue;
    const Vec2 at = stand.pose.position_mm;
    Object now{
        .place = {std::clamp(at.x / table_mm_.x, 0.0, 1.0), std::clamp(1 - at.y / table_mm_.y, 0.0, 1.0)},
        .turns = wrap_heading_deg(90 - stand.pose.heading_deg) / 360};
    const auto before = objects_.find(stand.marker);
    now.session = before == objects_.end() ? ++sessions_ : before->second.session;
    if (before != objects_.end() && step_s > 0) {
      const Object& then = before->second;
      now.velocity = (now.place - then.place) / step_s;
      now.spin = std::remainder(now.turns - then.turns, 1.0) / step_s;
      now.acceleration = (length(now.velocity) - length(then.velocity)) / step_s;
      now.spin_acceleration = (now.spin - then.spin) / step_s;
    }
    objects[stand.marker] = now;
  }
  objects_ = std::move(objects);
}

void TuioSender::send(std::span<const StandPose> stands, double time_s) {
  // With one more object and the frame's number, a packet is still not split by an ordinary network.
  constexpr std::size_t kFullBytes = 1340;
  constexpr int kFewestObjects = 4;
  follow(stands, time_s);
  ++frames_;
  auto next = objects_.begin();
  do {
    Bundle bundle;
    lo_message_add_string(bundle.add("source"), "Vedette");
    lo_message alive = bundle.add("alive");
    for (const auto& each : objects_) lo_message_add_int32(alive, each.second.session);
    for (int count = 0; next != objects_.end() && (count < kFewestObjects || bundle.bytes() < kFullBytes);
         ++count, ++next) {
      const Object& object = next->second;
      lo_message set = bundle.add("set");
      lo_message_add_int32(set, object.session);
      lo_message_add_int32(set, next->first);
      for (const double value :
           {object.place.x, object.place.y, 2 * kPi * object.turns, object.velocity.x, object.velocity.y,
            object.spin, object.acceleration, object.spin_acceleration}) {
        lo_message_add_float(set, static_cast<float>(value));
      }
    }
    lo_message_add_int32(bundle.add("fseq"), frames_);
    // Like the broadcast, it never minds whether anyone is listening.
    bundle.send(address_.get());
  } while (next != objects_.end());
}

}  // namespace vedette
