// What leaves the program, for whoever listens: states, events and TUIO.

#include <algorithm>
#include <bit>
#include <csignal>
#include <map>

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include "model/whole_file.h"
#include "tests/end_to_end/still_game.h"
#include "wire/broadcast.h"

namespace vedette {
namespace {

using test::Process;
using test::refused;
using testing::HasSubstr;
using testing::Not;

/// Reads TUIO by the OSC specification, with none of the product's code.
class TuioListener {
 public:
  struct Object {
    int session = 0;
    std::vector<float> values;  ///< x, y, the angle, and their speeds and accelerations.
  };

  TuioListener() {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    EXPECT_EQ(bind(socket_, reinterpret_cast<sockaddr*>(&address), size), 0);
    getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size);
    port = ntohs(address.sin_port);
  }
  ~TuioListener() { close(socket_); }
  TuioListener(const TuioListener&) = delete;
  TuioListener& operator=(const TuioListener&) = delete;

  /// Takes in all that has come.
  void listen() {
    std::array<char, 65536> buffer{};
    for (ssize_t size = 0; (size = recv(socket_, buffer.data(), buffer.size(), MSG_DONTWAIT)) > 0;) {
      EXPECT_LE(size, 1472) << "an ordinary network would split it";
      rest_ = {buffer.data(), static_cast<std::size_t>(size)};
      EXPECT_EQ(text(), "#bundle");
      rest_.remove_prefix(8);
      std::string last;
      while (!rest_.empty()) last = read_message();
      EXPECT_EQ(last, "fseq");
    }
  }

  int port = 0;
  std::vector<int> alive;
  std::map<int, Object> by_marker;

 private:
  std::string text() {
    std::string words(rest_.substr(0, rest_.find('\0')));
    rest_.remove_prefix(words.size() / 4 * 4 + 4);
    return words;
  }
  int number() {
    std::uint32_t word = 0;
    for (const char byte : rest_.substr(0, 4)) word = word << 8 | static_cast<unsigned char>(byte);
    rest_.remove_prefix(4);
    return static_cast<int>(word);
  }
  std::string read_message() {
    const auto size = static_cast<std::size_t>(number());
    const std::string_view after = rest_.substr(size);
    EXPECT_EQ(text(), "/tuio/2Dobj");
    const std::string types = text();
    std::string word = text();
    if (word == "alive") {
      alive.resize(types.size() - 2);
      for (int& session : alive) session = number();
    } else if (word == "set") {
      EXPECT_EQ(types, ",siiffffffff");
      Object object{number(), std::vector<float>(8)};
      const int marker = number();
      for (float& value : object.values) value = std::bit_cast<float>(number());
      by_marker[marker] = object;
    }
    rest_ = after;
    return word;
  }

  int socket_ = socket(AF_INET, SOCK_DGRAM, 0);
  std::string_view rest_;
};

class Listeners : public test::StillGame {
 protected:
  /// Waits for a state that holds these words.
  std::string state_with(const std::string& words) const {
    StateSubscriber subscriber(states);
    std::string state;
    EXPECT_TRUE(test::eventually(
        [&] { return (state = subscriber.newest(0.05).value_or("")).find(words) != std::string::npos; }));
    return state;
  }
};

TEST_F(Listeners, TuioAndTheManualsPythonFollowAllButHiddenUnits) {
  const std::string manual = read_file(test::source_path("docs/reference/protocol.md"), "manual");
  const std::size_t start = manual.find("```python\n") + 10;
  const std::string script = manual.substr(start, manual.find("```", start) - start);
  EXPECT_LE(std::count(script.begin(), script.end(), '\n'), 22);
  // Debian's own Python is the one that has its python3-zmq.
  const std::string python = std::filesystem::exists("/usr/bin/python3") ? "/usr/bin/python3" : "python3";
  const Process subscriber(
      {"sh", "-c", R"(exec "$0" -u "$1" "$2" >&2)", python, folder.write("follow.py", script), states});

  std::string file = read_file(game, "game");
  write_file(game, file.insert(file.find(R"("id": "militia")"), R"("hidden": true, )"));
  TuioListener tuio;
  const Process run(
      run_words({"--hold", "--commands", commands, "--tuio", "127.0.0.1:" + std::to_string(tuio.port)}));
  ASSERT_TRUE(test::eventually([&] {
    tuio.listen();
    return tuio.by_marker.size() >= 19;
  }));
  EXPECT_EQ(tuio.alive.size(), 19U);
  EXPECT_FALSE(tuio.by_marker.contains(28) || tuio.by_marker.contains(29));
  const TuioListener::Object& gun = tuio.by_marker.at(10);
  EXPECT_THAT(tuio.alive, testing::Contains(gun.session));
  EXPECT_NEAR(gun.values[0], 710 / 1828.8, 0.001);
  EXPECT_NEAR(gun.values[1], 1 - 290 / 1219.2, 0.001);
  EXPECT_NEAR(gun.values[2], radians(90 - 72), 0.02);

  ASSERT_TRUE(test::eventually([&] { return subscriber.err().find('\n') != std::string::npos; }));
  ASSERT_THAT(subscriber.err(), Not(HasSubstr("Traceback")));
  EXPECT_TRUE(test::says(subscriber, "grenadiers can fire at bearn: 7.8 in, 5 dice"));
  EXPECT_EQ(send({"note", "unit=militia", "text=They lie low."}).status, 0);
  EXPECT_EQ(send({"note", "text=Tea."}).status, 0);
  EXPECT_TRUE(test::says(subscriber, "Tea."));
  EXPECT_THAT(subscriber.err() + state_with("Tea."), Not(AnyOf(HasSubstr("lie low"), HasSubstr("militia"))));
}

TEST_F(Listeners, RangesStayOffOverARestartUntilAShotIsDeclaredOrRolled) {
  std::vector<std::string> flags{"--hold", "--record", recording, "--commands", commands};
  const std::vector<std::string> again = run_words(flags);
  flags.insert(flags.end(), {"--ranges", "off", "--units", "cm"});
  Process first(run_words(flags));
  EXPECT_THAT(state_with(R"("marker":10)"),
              AllOf(HasSubstr(R"("pairs":[])"), HasSubstr(R"("threats":[])"), Not(HasSubstr("distance_mm"))));
  first.signal(SIGINT);
  first.wait();

  const Process second(again);
  EXPECT_THAT(state_with(R"("marker":10)"), HasSubstr(R"("pairs":[])"));
  EXPECT_TRUE(refused(send({"fire", "unit=44th", "target=bearn"}), "dice"));
  EXPECT_THAT(state_with("will fire at"), HasSubstr(" cm medium"));
  EXPECT_THAT(send({"ranges", "on"}).out, HasSubstr("shown in advance"));
  EXPECT_THAT(state_with("shown in advance"), HasSubstr("long 40.6 cm"));
}

TEST_F(Listeners, APositionIsSavedAndLaidOutByName) {
  const Process run(run_words({"--hold", "--commands", commands}));
  state_with(R"("marker":10)");
  EXPECT_THAT(send({"save_position", "week 1"}).out, HasSubstr("saved as “week 1”"));
  EXPECT_TRUE(std::filesystem::exists(folder / "week 1.position.json"));
  EXPECT_TRUE(refused(send({"lay_out", "week 2"}), "week 1"));
  EXPECT_EQ(send({"lay_out", "week 1"}).status, 0);
  state_with("Laying out: 21 of 21");
  EXPECT_THAT(send({"lay_out", "off"}).out, HasSubstr("Every stand is in its place"));
  EXPECT_THAT(send({"tape", "from_mm=0,0", "to_mm=254,0"}).out, HasSubstr("10\""));

  for (const auto& [flag, value, cure] : {std::tuple("--ranges", "never", "on or off"),
                                          {"--units", "paces", "inches"},
                                          {"--tuio", "127.0.0.1:port", "127.0.0.1:3333"},
                                          {"--lay-out", "none.json", "none.json"}}) {
    EXPECT_TRUE(refused(test::run_vedette({"run", frame, "--game", game, "--publish", test::kAnyPort,
                                           "--record", recording, flag, value}),
                        cure));
  }
  EXPECT_FALSE(std::filesystem::exists(recording));
}

}  // namespace
}  // namespace vedette
