#include <future>

#include <gmock/gmock.h>

#include "files/json_build.h"
#include "files/json_node.h"
#include "model/drawing.h"
#include "model/limits.h"
#include "tests/support/waiting.h"
#include "wire/broadcast.h"
#include "wire/command_socket.h"
#include "wire/drawing_json.h"
#include "wire/pattern_message.h"
#include "wire/socket.h"
#include "wire/typed_command.h"

namespace vedette {
namespace {

using test::input_error_of;
using test::kAnyPort;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr double kPatienceS = 60;

void publish_state(Publisher& publisher, const Json& object = Json::object()) {
  publisher.publish_state(object);
}
void publish_event(Publisher& publisher, const Json& object = Json::object()) {
  publisher.publish_event(object);
}

std::string state_with(const Drawing& drawing) {
  return json_line(json_object("format", "vedette-state/1", "draw", drawing_json(drawing)));
}

/// A subscriber hears nothing until its subscription has reached the publisher.
std::string publish_until_heard(Publisher& publisher, StateSubscriber& subscriber,
                                const std::string& object) {
  for (;;) {
    publish_state(publisher, Json::parse(object));
    if (std::optional<std::string> state = subscriber.newest(0.02)) return *state;
  }
}

TEST(Patterns, ReachAnOverlayWholeAndAreAnsweredOnTheComputerThatItFollows) {
  Publisher publisher(kAnyPort);
  StateSubscriber subscriber(publisher.endpoint());
  const PatternOrder sent{"left \"end\"", "tcp://0.0.0.0:4321", {7, 0.0025, {{0.25, 0.125}}}};
  std::optional<std::string> message;
  while (!message) {
    publisher.publish_pattern(pattern_order_json(sent));
    EXPECT_FALSE(subscriber.newest(0.02));
    message = subscriber.take_pattern();
  }
  const PatternOrder order = read_pattern_order(*message);
  EXPECT_EQ(order.overlay, sent.overlay);
  EXPECT_EQ(order.pattern, sent.pattern);
  EXPECT_EQ(reply_endpoint(order, "tcp://laptop:5556"), "tcp://laptop:4321");
  EXPECT_EQ(reply_endpoint({.reply_to = "ipc://elsewhere"}, "tcp://laptop:5556"), "");
  EXPECT_EQ(read_pattern_shown(pattern_shown_json({"left", "1", 7, {800, 600}})).picture_px,
            (Vec2{800, 600}));
  EXPECT_THAT(input_error_of([] { read_pattern_shown(R"({"command": "undo"})"); }), HasSubstr("format"));
}

TEST(Broadcast, SendsATopicThenJsonWithAFormatAndARisingSeq) {
  Publisher publisher(kAnyPort);
  Socket subscriber(zmq::socket_type::sub);
  subscriber.set(zmq::sockopt::subscribe, "");
  subscriber.connect(publisher.endpoint());
  std::vector<std::string> state;
  while (state.empty()) {
    publish_state(publisher);
    state = subscriber.receive(0.02);
  }
  publish_event(publisher, json_object("event", "move"));
  std::vector<std::string> next = subscriber.receive(kPatienceS);
  for (; next.at(0) == "state"; next = subscriber.receive(kPatienceS)) state = next;

  const JsonNode last_state = JsonNode::parse(state.at(1), "state");
  EXPECT_EQ(last_state.at("format").text(), "vedette-state/1");
  const std::string seq = std::to_string(last_state.at("seq").integer(1, 1000000) + 1);
  EXPECT_THAT(next,
              ElementsAre("event", R"({"format":"vedette-event/1","seq":)" + seq + R"(,"event":"move"})"));
}

TEST(Broadcast, ASubscriberOutlivesItsPublisher) {
  const std::string endpoint = Publisher(kAnyPort).endpoint();
  StateSubscriber subscriber(endpoint);
  EXPECT_FALSE(subscriber.newest(0));
  for (const std::string object : {R"({"run":1})", R"({"run":2})"}) {
    Publisher publisher(endpoint);
    while (publish_until_heard(publisher, subscriber, object).find(object.substr(1)) == std::string::npos) {
    }
  }
}

TEST(Broadcast, ASubscriberThatNeverReadsMissesMessagesAndHoldsUpNobody) {
  std::vector<std::string> told;
  auto publisher =
      std::make_unique<Publisher>(kAnyPort, [&](const std::string& news) { told.push_back(news); });
  Socket stuck(zmq::socket_type::sub);
  stuck.set(zmq::sockopt::rcvhwm, 1);
  stuck.set(zmq::sockopt::subscribe, "");
  stuck.connect(publisher->endpoint());
  while (stuck.receive(0.02).empty()) publish_state(*publisher);
  StateSubscriber healthy(publisher->endpoint());
  publish_until_heard(*publisher, healthy, "{}");

  const std::string filler(100'000, 'x');
  const auto publish_states = [&](int count) {
    for (int number = 0; number < count; ++number) {
      const std::string mark = "#" + std::to_string(number);
      publish_state(*publisher, json_object("filler", filler + mark));
      while (!healthy.newest(kPatienceS).value().ends_with(mark + "\"}")) continue;
    }
  };
  publish_states(1000);
  EXPECT_THAT(told, ElementsAre(HasSubstr("reads too slowly")));

  int kept = 0;
  ASSERT_TRUE(test::eventually([&] {
    publish_event(*publisher);
    for (auto frames = stuck.receive(0); !frames.empty(); frames = stuck.receive(0.02), ++kept) {
      if (frames[0] == "event") return true;
    }
    return false;
  })) << "it catches up";
  EXPECT_LT(kept, 600) << "200 in the queue, and what the system holds";

  publish_states(600);
  publisher.reset();  // It does not wait for the stuck one.
}

TEST(Broadcast, TellsOfASubscriberThatGoesAndComesBack) {
  std::vector<std::string> told;
  Publisher publisher(kAnyPort, [&](const std::string& news) { told.push_back(news); });
  const auto has_told = [&](std::size_t count) {
    return test::eventually([&] {
      publish_state(publisher);
      return told.size() >= count;
    });
  };
  std::optional<StateSubscriber> subscriber(publisher.endpoint());
  publish_until_heard(publisher, *subscriber, "{}");
  subscriber.reset();
  ASSERT_TRUE(has_told(1));
  subscriber.emplace(publisher.endpoint());
  ASSERT_TRUE(has_told(2));
  EXPECT_THAT(told, ElementsAre(HasSubstr("disconnected"), HasSubstr("connected again")));
}

TEST(Broadcast, NamesAPortInUseAndAMisspeltEndpoint) {
  const Publisher first(kAnyPort);
  EXPECT_THAT(input_error_of([&] { Publisher second(first.endpoint()); }), HasSubstr("already in use"));
  EXPECT_THAT(input_error_of([&] { CommandListener second(first.endpoint()); }), HasSubstr("--commands"));
  for (const char* endpoint :
       {"", "5556", "tcp://127.0.0.1", "tcp://127.0.0.1:99999", "tcp://127.0.0.1:55x"}) {
    EXPECT_THAT(input_error_of([&] { Publisher publisher(endpoint); }), HasSubstr("not an endpoint"));
    EXPECT_THAT(input_error_of([&] { StateSubscriber subscriber(endpoint); }), HasSubstr("not an endpoint"));
  }
  EXPECT_THAT(Publisher("tcp://localhost:*").endpoint(), HasSubstr("127.0.0.1"));
}

TEST(CommandSocket, AnswersDealerAndReqSockets) {
  CommandListener listener(kAnyPort);
  auto replies = std::async(std::launch::async, [&] {
    Socket request(zmq::socket_type::req);
    request.connect(listener.endpoint());
    request.send({"two"});
    return std::vector{send_request(listener.endpoint(), "one", kPatienceS).value(),
                       request.receive(kPatienceS).at(0)};
  });
  while (replies.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) {
    listener.serve([](const std::string& request) { return "heard " + request; });
  }
  EXPECT_THAT(replies.get(), ElementsAre("heard one", "heard two"));
  EXPECT_FALSE(send_request(listener.endpoint(), "unserved", 0.05));
}

TEST(CommandSocket, RefusesARequestOverAMegabyteAndGoesOn) {
  CommandListener listener(kAnyPort);
  auto replies = std::async(std::launch::async, [&] {
    Requester requester(listener.endpoint());
    std::vector<std::string> heard;
    for (const std::size_t bytes : {1 << 20, (1 << 20) + 1, 9 << 20, 1}) {
      heard.push_back(
          requester.ask(std::string(bytes, 'x'), bytes > 8 << 20 ? 0.3 : kPatienceS).value_or("none"));
    }
    return heard;
  });
  while (replies.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) {
    listener.serve([](const std::string& request) { return std::to_string(request.size()); });
  }
  EXPECT_THAT(replies.get(), ElementsAre("1048576", HasSubstr("too large"), "none", "1"));
}

TEST(JsonText, KeepsAnyTextAsText) {
  EXPECT_EQ(json_line(json_object("a", "\"\n\xff", "c", 1)), "{\"a\":\"\\\"\\n\xef\xbf\xbd\",\"c\":1}");
}

TEST(TypedCommand, GivesEachDetailItsKind) {
  EXPECT_EQ(typed_command_json({"Next-Turn"}, "x"), R"({"command":"next_turn","id":"x"})");
  EXPECT_EQ(
      typed_command_json({"fire", "unit=007", "rolls=6", "hits=2", "add=+1", "halve=true", "id=7"}, "x"),
      R"({"command":"fire","unit":"007","rolls":[6],"hits":2,"add":1,"halve":true,"id":"7"})");
  EXPECT_EQ(typed_command_json({"set", "formation=column", "text=a = b"}, "x"),
            R"({"command":"set","values":{"formation":"column"},"text":"a = b","id":"x"})");
  EXPECT_EQ(typed_command_json({R"({"command": "undo",})"}, "x"), R"({"command":"undo","id":"x"})");
  EXPECT_THAT(input_error_of([] { typed_command_json({"fire", "44th"}, "x"); }), HasSubstr("unit=44th"));
  EXPECT_THAT(input_error_of([] {
                typed_command_json({"fire", "rolls=1 2"}, "x");
              }),
              HasSubstr("rolls=2,5,6"));
  const std::string nest = std::string(60000, '[') + std::string(60000, ']');
  EXPECT_THAT(input_error_of([&] {
                typed_command_json({"tape", "to_mm=" + nest}, "x");
              }),
              HasSubstr("600,250"));
}

TEST(Drawing, ReadsBackAsItWasWritten) {
  const Outline square{{0, 10}, {0, 0}, {10, 0}, {10, 10}};
  const Drawing drawing{
      .table_mm = {900, 600},
      .sides = {"Red", "Blå"},
      .terrain = {{"Knoll", TerrainKind::kHill, square, 40}},
      .zones = {{"Exit", square}},
      .markers = {square},
      .units =
          {{"a", "\"A\"", 1, {square}, {{5, 10}, 90}, 10, 30, 8, {5, 5}, {{100, "short"}}, {{50, "charge"}}}},
      .threats = {{Threat::Kind::kCharge, "a", "b", {1, 2}, {3, 4}, "label", true, true}},
      .focus = "a",
      .heading = "Turn 1",
      .notices = {"One."},
      .problem = "Two."};
  EXPECT_EQ(state_with(read_state_drawing(state_with(drawing))), state_with(drawing));
}

TEST(Drawing, RefusesWhatNoGameWouldSend) {
  const auto refusal = [](const Drawing& drawing) {
    return input_error_of([&] { read_state_drawing(state_with(drawing)); });
  };
  for (const double x_mm : {std::nan(""), HUGE_VAL, 1e30})
    EXPECT_NE(refusal({.pointers_mm = {{x_mm, 0}}}), "no error");
  EXPECT_THAT(refusal({.units = std::vector<DrawnUnit>(5001)}), HasSubstr("over 5000"));
  EXPECT_THAT(refusal({.moves = {{.rings = std::vector<Limit>(101)}}}), HasSubstr("too many"));
  EXPECT_THAT(refusal({.heading = std::string(std::size_t{16} << 20, 'x')}), HasSubstr("over 16 MB"));
  const std::string blots =
      R"({"format": "vedette-pattern/1", "serial": 1, "radius": 1, "dots": [[0, 0], [1, 1]]})";
  EXPECT_THAT(input_error_of([&] { read_pattern_order(blots); }), HasSubstr("more dots"));
}

TEST(Drawing, HasASeatForEachSideThatAGameMayHave) {
  const Drawing drawing{.seats_deg = std::vector<double>(kMostListed, 90.0)};
  const std::string state = state_with(drawing);
  EXPECT_EQ(read_state_drawing(state).seats_deg, drawing.seats_deg);
}

TEST(Drawing, IsReadWithoutThePairsThatFollowIt) {
  const std::string state = json_line(json_object("format", kStateFormat, "game", "Large", "draw",
                                                  drawing_json({.heading = "Turn 2"}), "unread", Json(),
                                                  "pairs", std::vector<int>(kMostJsonValues + 1)));
  EXPECT_EQ(read_state_drawing(state).heading, "Turn 2");
}

TEST(Drawing, PassesOverWhatALaterVersionAdds) {
  const Drawing drawing = read_state_drawing(R"({"format": "vedette-state/1", "weather": "rain", "draw": {
      "width_mm": 900, "depth_mm": 600, "threats": [{"kind": "rocket"}], "terrain": [{"kind": "lava"}]}})");
  EXPECT_EQ(drawing.table_mm, (Vec2{900, 600}));
  EXPECT_TRUE(drawing.threats.empty() && drawing.terrain.empty());
  EXPECT_THAT(input_error_of([] { read_state_drawing(R"({"format": "other/1"})"); }),
              HasSubstr("vedette-state/1"));
}

}  // namespace
}  // namespace vedette
