// What must end a command cleanly, and what must not end a game.

#include <atomic>
#include <csignal>

#include <fcntl.h>
#include <gtest/gtest-spi.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "tests/end_to_end/still_game.h"
#include "tests/vision/encoded_picture.h"
#include "tests/vision/stream_server.h"
#include "wire/broadcast.h"
#include "wire/socket.h"

namespace vedette::test {
namespace {

class Stopping : public StillGame {
 protected:
  /// A game with a recording and commands, started by a line of bash in which "$@" stands for it.
  std::vector<std::string> game_in_shell(const std::string& line, const std::vector<std::string>& more = {}) {
    std::vector<std::string> words = run_words({"--hold", "--record", recording, "--commands", commands});
    words.insert(words.begin(), {"bash", "-c", line, "bash"});
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }

  static int status_after(int signal, Process& process) {
    process.signal(signal);
    return process.wait().status;
  }
};

TEST_F(Stopping, EachSignalLeavesAWholeRecordingAndFreePorts) {
  std::string http = "127.0.0.1:0";
  states = commands = kAnyPort;
  std::size_t notes = 0;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // After the first, each takes the ports that the last had.
    Process run(run_words({"--hold", "--record", recording, "--commands", commands, "--http", http}));
    states = said_after(run, "Publishing on ");
    commands = said_after(run, "Taking commands on ");
    http = said_after(run, "The page is at http://");
    ASSERT_TRUE(http.ends_with('/')) << run.err();
    http.pop_back();
    Socket idle_phone(zmq::socket_type::stream);
    idle_phone.connect("tcp://" + http);
    StateSubscriber overlay(states);
    ASSERT_TRUE(overlay.newest(300));
    ASSERT_EQ(send({"note", "text=Tea."}).status, 0);

    EXPECT_EQ(status_after(signal, run), 0);
    EXPECT_FALSE(std::filesystem::exists(recording.string() + "-wal"));
    EXPECT_EQ(recorded(recording, "note").size(), ++notes);
  }
}

TEST_F(Stopping, CtrlCEndsEveryWaitForACameraAndWritesNothing) {
  const std::string output = folder / "output";
  const std::vector<std::pair<int, std::vector<std::string>>> statuses{
      {0, {"run", "--headless", "--publish", states, "--record", output}},
      {0, {"track"}},
      {0, {"camera", "--name", "north", "--to", commands}},
      {1, {"calibrate", "table", "-o", output}},
      {1, {"calibrate", "markers"}},
      {1, {"calibrate", "projector", "--publish", kAnyPort, "-o", output}}};
  for (auto [status, words] : statuses) {
    std::atomic<bool> is_called = false;
    const StreamServer camera([&](int client, int /*connection*/) {
      is_called = true;
      StreamServer::stall(client);
    });
    words.insert(words.end(), {camera.url, "--game", game});
    Process command(vedette_with(words));
    ASSERT_TRUE(eventually([&] { return is_called || command.has_ended(); }));
    EXPECT_EQ(status_after(SIGINT, command), status) << words[0] << ' ' << words[1] << ": " << command.err();
    EXPECT_THAT(command.err(), testing::HasSubstr("Stopped"));
    EXPECT_FALSE(std::filesystem::exists(output));
  }
}

TEST_F(Stopping, TrackAndTheGuideEndCleanlyWhileTheyWait) {
  const StreamServer camera([](int client, int /*connection*/) {
    while (StreamServer::send_frames(client, plain_jpeg(120), 1)) continue;
  });
  Process track(vedette_with({"track", camera.url, "--game", game}));
  ASSERT_TRUE(says(track, "Waiting: "));
  EXPECT_EQ(status_after(SIGTERM, track), 0);

  Process setup(vedette_with({"setup", folder / "games", "--no-browser", "--http", "127.0.0.1:0"}));
  ASSERT_TRUE(says(setup, "Leave this terminal open"));
  EXPECT_EQ(status_after(SIGHUP, setup), 0);
}

TEST_F(Stopping, AGameOutlastsAClosedOutputOrPipeAndBeingSuspended) {
  std::size_t notes = 0;
  for (const char* line : {R"(exec "$@" <&- >&- 2>&-)", R"(exec > >(:); wait $!; exec "$@")"}) {
    Process run(game_in_shell(line, {"--json"}));
    ASSERT_TRUE(StateSubscriber(states).newest(300)) << line;
    run.signal(SIGSTOP);
    run.signal(SIGCONT);
    EXPECT_EQ(send({"note", "text=Tea."}).status, 0);
    EXPECT_EQ(status_after(SIGINT, run), 0);
    EXPECT_EQ(recorded(recording, "note").size(), ++notes);
  }
}

TEST_F(Stopping, ALiveGameGoesOnAndEndsCleanlyWhileNothingReadsItsOutput) {
  const StreamServer camera([](int client, int /*connection*/) {
    while (StreamServer::send_frames(client, plain_jpeg(120), 1)) continue;
  });
  const std::string pipe = folder / "pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  const int unread = open(pipe.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC);
  std::vector<std::string> words =
      vedette_with({"run", camera.url, "--game", game, "--headless", "--json", "--publish", states,
                    "--commands", commands, "--record", recording});
  words.insert(words.begin(), {"bash", "-c", R"(exec "$@" >"$0" 2>&1)", pipe});
  Process run(words);
  ASSERT_TRUE(StateSubscriber(states).newest(300));
  while (write(unread, ".", 1) == 1) continue;

  for (const char* text : {"text=Tea.", "text=Cake."}) EXPECT_EQ(send({"note", text}).status, 0);
  EXPECT_EQ(status_after(SIGTERM, run), 0);
  EXPECT_EQ(recorded(recording, "note").size(), 2U);
  close(unread);
}

TEST_F(Stopping, AFullDiskIsShownUntilThereIsRoomAndIsAFailureAtTheEnd) {
  Process run(game_in_shell(R"(trap '' XFSZ; exec "$@")"));
  StateSubscriber overlay(states);
  const auto limit_files_to = [&](rlim_t bytes) {
    rlimit limit{};
    ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &limit), 0);
    limit.rlim_cur = std::min(bytes, limit.rlim_max);
    ASSERT_EQ(prlimit(run.pid(), RLIMIT_FSIZE, &limit, nullptr), 0);
  };
  const auto shows_warning = [&](bool wanted) {
    return eventually([&] {
      const std::optional<std::string> state = overlay.newest(0);
      return state && (state->find("⚠") != std::string::npos) == wanted;
    });
  };
  ASSERT_TRUE(says(run, "The source has ended"));
  limit_files_to(4096);
  ASSERT_EQ(send({"note", "text=Kept."}).status, 0);
  EXPECT_TRUE(shows_warning(true));
  limit_files_to(RLIM_INFINITY);
  EXPECT_TRUE(shows_warning(false));
  EXPECT_TRUE(says(run, "nothing was lost"));
  EXPECT_EQ(run.err().find("Warning"), run.err().rfind("Warning")) << run.err();

  limit_files_to(4096);
  ASSERT_EQ(send({"note", "text=Lost."}).status, 0);
  EXPECT_EQ(status_after(SIGINT, run), 1);
  EXPECT_THAT(run.err(), testing::HasSubstr("could not be saved"));
  EXPECT_EQ(recorded(recording, "note").size(), 1U);
}

TEST(ProgramUnderTest, FailsTheTestIfItDiesOrPrintsASanitizersReport) {
  const auto run = [](const char* line) { Process({"sh", "-c", line}).wait(); };
  EXPECT_NONFATAL_FAILURE(run("kill -TERM $$"), "died of signal 15");
  EXPECT_NONFATAL_FAILURE(run("echo 'WARNING: ThreadSanitizer: data race' >&2"), "sanitizer's report");
}

}  // namespace
}  // namespace vedette::test
