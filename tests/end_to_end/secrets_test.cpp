// What must not get out: the keys to the seats, and hidden units.

#include <csignal>
#include <regex>

#include <fmt/format.h>
#include <zmq_addon.hpp>

#include "files/json_build.h"
#include "model/whole_file.h"
#include "server/http/qr_code.h"
#include "tests/end_to_end/still_game.h"
#include "tests/server/raw_phone.h"

namespace vedette::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// Keys are asked for only on a network.
class KeysOfAGame : public StillGame {
 protected:
  void SetUp() override {
    ASSERT_TRUE(says(run, "Found the table"));
    port = std::stoi(said_after(run, "The page is at http://127.0.0.1:"));
  }

  /// Of the link that was printed after these words.
  std::string key_after(const std::string& words) const {
    const std::string link = said_after(run, words);
    return link.substr(link.find("#key=") + 5);
  }

  /// The server's whole reply to a note from the holder of a key.
  std::string note_with(const std::string& key) {
    const std::string body = fmt::format(R"({{"id": "{}", "command": "note", "text": "Tea."}})", ++notes);
    return RawPhone(port, fmt::format("POST /api/commands HTTP/1.1\r\nAuthorization: Bearer {}\r\n"
                                      "Content-Length: {}\r\n\r\n{}",
                                      key, body.size(), body))
        .hear();
  }

  Process run{run_words({"--hold", "--record", recording, "--http", "0.0.0.0:0"})};
  const std::vector<std::string> seats{"Players: ", "British: ", "French: ", "Umpire: "};
  int port = 0;
  int notes = 0;
};

TEST_F(KeysOfAGame, NoneIsInAnyBroadcastMessage) {
  zmq::context_t context;
  zmq::socket_t screen(context, zmq::socket_type::sub);
  screen.set(zmq::sockopt::subscribe, "");
  screen.set(zmq::sockopt::linger, 0);
  screen.set(zmq::sockopt::rcvtimeo, 300'000);
  screen.connect(states);
  std::vector<std::string> messages;
  const auto hears = [&](const std::string& words) {
    for (std::vector<zmq::message_t> frames; zmq::recv_multipart(screen, std::back_inserter(frames));
         frames.clear()) {
      if (messages.emplace_back(frames.back().to_string()).find(words) != std::string::npos) return true;
    }
    return false;
  };
  ASSERT_TRUE(hears(R"("invitation":{)"));
  ASSERT_THAT(note_with(key_after("British: ")), StartsWith("HTTP/1.1 200"));
  ASSERT_TRUE(hears(R"("invitation":null)"));

  const std::string link = said_after(run, "Players: ");
  const Json keyless = qr_rows(link.substr(0, link.find("#key=")));
  for (const std::string& message : messages) {
    EXPECT_THAT(message, Not(HasSubstr(key_after("The page is at "))));
    for (const std::string& seat : seats) EXPECT_THAT(message, Not(HasSubstr(key_after(seat)))) << seat;
    const Json invitation = Json::parse(message).value("/draw/invitation"_json_pointer, Json());
    if (invitation.is_null()) continue;
    EXPECT_EQ(invitation.at("rows"), keyless);
  }
}

TEST_F(KeysOfAGame, DeletingTheirFileVoidsAllButTheHosts) {
  const fs::path file = recording.string() + ".keys";
  for (const std::string& seat : seats)
    ASSERT_THAT(note_with(key_after(seat)), StartsWith("HTTP/1.1 200")) << seat;
  ASSERT_TRUE(fs::remove(file));
  for (const std::string& seat : seats) {
    EXPECT_THAT(note_with(key_after(seat)), StartsWith("HTTP/1.1 403")) << seat;
    EXPECT_THAT(read_file(file, "keys file"), Not(HasSubstr(key_after(seat)))) << seat;
  }
  EXPECT_THAT(note_with(key_after("The page is at ")), StartsWith("HTTP/1.1 200"));
  run.signal(SIGINT);
  EXPECT_EQ(run.wait().status, 0);
  EXPECT_EQ(recorded(recording, "note").size(), seats.size() + 1);
}

/// A game in which a hidden unit's events come before two open notes, and its report for the players.
class PlayersReport : public StillGame {
 protected:
  void SetUp() override {
    Json file = JsonNode::load(game, "game file").json();
    for (Json& unit : file["units"]) unit["hidden"] = unit["id"] == "abenaki";
    write_file(game, file.dump());
    Process run(run_words({"--hold", "--record", recording, "--commands", commands}));
    ASSERT_TRUE(says(run, "Found the table"));
    for (const char* command :
         {R"({"command": "next_phase"})", R"({"command": "casualties", "unit": "abenaki", "hits": 1})",
          R"({"command": "note", "unit": "abenaki", "text": "They crept on."})",
          R"({"command": "note", "text": "It rained."})", R"({"command": "note", "text": "It cleared."})"})
      ASSERT_EQ(send({command}).status, 0) << command;
    run.signal(SIGINT);
    ASSERT_EQ(run.wait().status, 0);
    ASSERT_EQ(run_vedette({"report", recording, "--keep-secrets", "-o", report}).status, 0);
    before = read_file(report, "report");
    ASSERT_NE(number_in(before, "It rained"), number_in(umpires_report(), "It rained"));
  }

  /// The first group of a pattern's first match.
  static std::string found(const std::string& text, const std::string& pattern) {
    std::smatch match;
    return std::regex_search(text, match, std::regex(pattern)) ? match[1].str() : "none";
  }

  /// The number by which a report's page would correct the event that has these words.
  static std::string number_in(const std::string& html, const std::string& words) {
    return found(html, R"re(data-amend="event" data-which="(\d+)"[^<]*)re" + words);
  }

  std::string umpires_report() const {
    EXPECT_EQ(run_vedette({"report", recording, "-o", folder / "umpire.html"}).status, 0);
    return read_file(folder / "umpire.html", "report");
  }

  /// Checks a report that was written after the first note was reworded.
  void expect_corrected_in_secret(const fs::path& path) const {
    const std::string after = read_file(path, "report");
    for (const char* gone : {"Abenaki", "abenaki", "They crept on", "It rained"})
      EXPECT_EQ(after.find(gone), std::string::npos) << gone;
    EXPECT_EQ(number_in(after, "It poured"), number_in(before, "It rained"));
    EXPECT_EQ(number_in(after, "It cleared"), number_in(before, "It cleared"));
    EXPECT_NE(number_in(umpires_report(), "They crept on"), "none") << "the secret event keeps its words";
  }

  fs::path report = folder / "report.html";
  std::string before;
};

TEST_F(PlayersReport, CorrectionsSavedFromItGoByItsNumbersAndKeepItsSecrets) {
  ASSERT_THAT(before, HasSubstr("data-keep-secrets"));
  const fs::path saved = folder.write(
      "corrections.json",
      fmt::format(R"({{"format": "vedette-corrections/1", "recording": "{}", "keep_secrets": true,
                       "corrections": [{{"event": {}, "text": "It poured."}}]}})",
                  found(before, R"re(data-recording="([^"]*))re"), number_in(before, "It rained")));
  const Finished amend = run_vedette({"amend", recording, "--from", saved, "-o", folder / "new.html"});
  ASSERT_EQ(amend.status, 0) << amend.err;
  expect_corrected_in_secret(folder / "new.html");
}

TEST_F(PlayersReport, ACorrectionWrittenOverItKeepsItsSecretsAndMustSayWhoseNumberItGives) {
  std::vector<std::string> words{"amend",  recording,    "--event", number_in(before, "It rained"),
                                 "--text", "It poured.", "-o",      report};
  const Finished unclear = run_vedette(words);
  EXPECT_EQ(unclear.status, 2);
  EXPECT_THAT(unclear.err, testing::HasSubstr("add --keep-secrets if you mean that one"));
  words.emplace_back("--keep-secrets");
  const Finished amend = run_vedette(words);
  ASSERT_EQ(amend.status, 0) << amend.err;
  EXPECT_THAT(amend.err, testing::HasSubstr("Correcting: It rained"));
  ASSERT_EQ(run_vedette({"amend", recording, "--part", "title", "--text", "Wet", "-o", report}).status, 0);
  expect_corrected_in_secret(report);
}

}  // namespace
}  // namespace vedette::test
