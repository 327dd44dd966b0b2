#include <gmock/gmock.h>

#include "app/commands/doctor_computer.h"

namespace vedette {
namespace {

TEST(DoctorOfCameras, ListsEachUsableModeOnceAndTheLargestFirst) {
  const Diagnosis diagnosis = diagnose_camera("Webcam", {{PixelFormat::kLumaInEvenBytes, 0, 640, 480},
                                                         {PixelFormat::kLumaPlane, 0, 640, 480},
                                                         {PixelFormat::kJpeg, 0, 1280, 720},
                                                         {PixelFormat::kOther, 0, 3840, 2160},
                                                         {PixelFormat::kJpeg, 0, 1920, 1080}});
  EXPECT_EQ(diagnosis.severity, Severity::kGood);
  EXPECT_EQ(diagnosis.text, "Webcam offers MJPEG at 1920x1080, 1280x720, and YUV at 640x480.");
}

TEST(DoctorOfCameras, SaysWhatToGetInPlaceOfAPoorOne) {
  EXPECT_THAT(diagnose_camera("Lid", {{PixelFormat::kJpeg, 0, 1280, 720}}).text,
              testing::HasSubstr("use a 1080p camera"));
  EXPECT_EQ(diagnose_camera("Infrared", {{PixelFormat::kOther, 0, 640, 360}}).severity, Severity::kWarning);
}

}  // namespace
}  // namespace vedette
