#pragma once

// The PUB and SUB ends of the game's broadcast. docs/reference/protocol.md describes the messages.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "files/json_value.h"

namespace vedette {

class Socket;

inline constexpr std::string_view kDefaultStateEndpoint = "tcp://127.0.0.1:5556";
inline constexpr std::string_view kStateFormat = "vedette-state/1";
inline constexpr std::string_view kEventFormat = "vedette-event/1";
inline constexpr std::string_view kPatternFormat = "vedette-pattern/1";

/// Sends states and events to whoever listens, and never waits for them.
class Publisher {
 public:
  /// Takes a sentence about a subscriber that has gone, has come back, or does not keep up.
  using Teller = std::function<void(const std::string&)>;

  /// Throws InputError if the endpoint is misspelt or taken. A port of `*` takes any free one.
  explicit Publisher(const std::string& endpoint, Teller tell = {});
  ~Publisher();
  Publisher(const Publisher&) = delete;
  Publisher& operator=(const Publisher&) = delete;

  const std::string& endpoint() const { return endpoint_; }

  /// Each sends a JSON object, with "format" and "seq" as its first members. A state goes on with those of
  /// `written`, an object that is text already, so that a heartbeat does not write it all out again.
  void publish_state(const Json& object, std::string_view written = "{}") {
    publish("state", kStateFormat, object, written);
  }
  void publish_event(const Json& object) { publish("event", kEventFormat, object); }
  void publish_pattern(const Json& object);

 private:
  void publish(std::string_view topic, std::string_view format, const Json& object,
               std::string_view written = "{}");
  void tell_of_comings_and_goings();

  Teller tell_;
  std::unique_ptr<Socket> socket_;
  std::string endpoint_;
  std::int64_t seq_ = 0;
  std::int64_t told_slow_at_seq_ = 0;
  int gone_ = 0;  ///< Subscribers that have left, and whose place no other has taken.
};

/// Follows a publisher's states. The publisher may start later, stop and start again.
class StateSubscriber {
 public:
  explicit StateSubscriber(const std::string& endpoint);
  ~StateSubscriber();
  StateSubscriber(const StateSubscriber&) = delete;
  StateSubscriber& operator=(const StateSubscriber&) = delete;

  /// The newest state that has come since the last call, waiting up to `wait_s` if none has.
  std::optional<std::string> newest(double wait_s);
  /// The newest calibration pattern that `newest` has come across since the last call.
  std::optional<std::string> take_pattern() { return std::exchange(pattern_, std::nullopt); }

 private:
  std::unique_ptr<Socket> socket_;
  std::optional<std::string> pattern_;
};

}  // namespace vedette
