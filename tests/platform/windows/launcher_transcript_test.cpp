#include <gtest/gtest.h>

// The launcher is a program of its own, with no library.
#include "packaging/windows/launcher/transcript.cpp"  // NOLINT(bugprone-suspicious-include)

namespace vedette::test {
namespace {

TEST(LauncherTranscript, FindsThePagesLinkHoweverTheOutputIsCut) {
  const std::string output =
      "Warning: http://192.168.1.5:8080/video does not answer.\r\nThe page is at "
      "https://127.0.0.1:8080/#key=host\n"
      "\x1b[30;107m█▀\x1b[0m\n  French: https://192.168.1.8:8080/#key=french\n\nIt failed.\nLast";
  for (std::size_t cut = 0; cut < output.size(); ++cut) {
    Transcript transcript;
    transcript.add(output.substr(0, cut));
    EXPECT_TRUE(transcript.link().empty() || transcript.link().ends_with("#key=host"));
    transcript.add(output.substr(cut));
    EXPECT_EQ(transcript.link(), "https://127.0.0.1:8080/#key=host");
    EXPECT_EQ(transcript.last_words(),
              "Warning: http://192.168.1.5:8080/video does not answer.\nIt failed.\nLast");
  }
}

TEST(LauncherTranscript, KeepsOnlyTheLastLines) {
  Transcript transcript;
  transcript.add("The page is at http://127.0.0.1:8080/\n1\n2\n3\n");
  EXPECT_EQ(transcript.link(), "http://127.0.0.1:8080/");
  EXPECT_EQ(transcript.last_words(), "1\n2\n3");
}

}  // namespace
}  // namespace vedette::test
