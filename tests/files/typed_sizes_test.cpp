#include "files/typed_sizes.h"

#include "tests/support/files.h"

namespace vedette {
namespace {

using test::input_error_of;
using testing::HasSubstr;

TEST(TypedSizes, LengthsAreReadInAnyUsualUnit) {
  for (const char* text :
       {"8ft", "8 feet", "8'", "96in", "96\"", "7ft 12in", "7’12”", "2.4384m", "243,84 CM", "2438.4"}) {
    EXPECT_NEAR(typed_length_mm(text, "--ceiling", 1000, 9000), 2438.4, 1e-6) << text;
  }
  for (const char* text :
       {"", "8", "ft", "-8ft", "8 furlongs", "2m 4in", "7'6'6", "1.2.3m", "nan", "1e3", "80ft"}) {
    EXPECT_THAT(input_error_of([&] { typed_length_mm(text, "--ceiling", 1000, 9000); }),
                HasSubstr("--ceiling"))
        << text;
  }
}

TEST(TypedSizes, ATablesUnitIsGivenOnceTwiceOrNotAtAll) {
  for (const char* text :
       {"6x4ft", "6 X 4", "6'×4'", "6ft by 48in", "72x48in", "182.88 x 121.92 cm", "1828.8x1219.2"}) {
    EXPECT_LT(distance(typed_table_mm(text, "--table"), {1828.8, 1219.2}), 1e-6) << text;
  }
  for (const char* text : {"6", "6x", "6x4x3", "0x4ft", "180x120", "72x48"}) {
    EXPECT_THAT(input_error_of([&] { typed_table_mm(text, "--table"); }), HasSubstr("like 6x4ft")) << text;
  }
}

TEST(TypedSizes, ResolutionsAndThrowRatiosAreReadAsTheyAreSold) {
  EXPECT_EQ(typed_resolution_px("4K", "--camera"), (Vec2{3840, 2160}));
  EXPECT_EQ(typed_resolution_px("Full HD", "--camera"), typed_resolution_px("1920 x 1080", "--camera"));
  EXPECT_THAT(input_error_of([] { typed_resolution_px("640x480cm", "--camera"); }), HasSubstr("1920x1080"));
  EXPECT_EQ(typed_throw_ratio("0.49:1"), 0.49);
  EXPECT_THAT(input_error_of([] { typed_throw_ratio("1.3-1.6"); }), HasSubstr("the smaller"));
}

}  // namespace
}  // namespace vedette
