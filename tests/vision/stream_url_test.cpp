#include "vision/sources/stream_url.h"

#include <gtest/gtest.h>

namespace vedette {
namespace {

TEST(StreamUrl, IsShownWithoutAPasswordWhereverThatIs) {
  for (const char* url : {"rtsp://cam.test:554/live", "rtsp://admin:secret@cam.test:554/live",
                          "rtsp://admin:se/c?r#et@cam.test:554/live", "rtsp://admin:12/34@cam.test:554/live",
                          "rtsp://admin:se@cret@cam.test:554/live", "rtsp://admin:se@c/ret@cam.test:554/live",
                          "rtsp://cam.test:554/live?user=admin&pwd=se@cret"}) {
    EXPECT_EQ(url_to_show(url), "rtsp://cam.test:554/live") << url;
  }
}

TEST(StreamUrl, HasOnlyALoginThatWouldEndItsHostEscaped) {
  EXPECT_EQ(with_login_escaped("http://admin:se/c?r#et@cam.test/live?size=2"),
            "http://admin:se%2Fc%3Fr%23et@cam.test/live?size=2");
  EXPECT_EQ(with_login_escaped("http://admin:#1@cam.test"), "http://admin:%231@cam.test");
  for (const char* url : {"http://cam.test:81/live?user=a@b", "http://cam.test/a@b", "http://[::1]:81/a@b",
                          "http://admin:se%2Fcret@cam.test/a@b", "://", "a@b://"}) {
    EXPECT_EQ(with_login_escaped(url), url);
  }
}

}  // namespace
}  // namespace vedette
