#include <filesystem>

#include "platform/windows/webcam_device.h"
#include "platform/windows/webcam_samples.h"
#include "tests/platform/windows/made_up_webcam.h"
#include "tests/support/files.h"

namespace vedette::test {
namespace {

using testing::HasSubstr;

class WindowsWebcam : public testing::Test {
 protected:
  void open() {
    device.reset();
    device = webcam_device(webcam.emplace(hardware).source(), "Brio", notes / "note");
  }
  CameraMode start(std::size_t mode = 1) {
    open();
    return device->start(device->modes().at(mode));
  }
  std::string frame(std::chrono::milliseconds longest_wait = std::chrono::minutes(1)) const {
    const std::span<const std::uint8_t> bytes = device->newest_frame(longest_wait);
    return {bytes.begin(), bytes.end()};
  }
  std::string frame_of(const WebcamHardware::Type& type, const std::string& bytes) {
    hardware.types = {type};
    start(0);
    webcam->send(bytes);
    return frame();
  }
  void change_every_control() const {
    EXPECT_TRUE(device->controls().lock(CameraControl::kFocus));
    EXPECT_TRUE(device->controls().lock(CameraControl::kExposure));
    EXPECT_TRUE(device->controls().filter_mains(50));
    EXPECT_TRUE(device->controls().filter_mains(60));
  }

  ScratchFolder notes;
  WebcamHardware hardware;
  std::optional<MadeUpWebcam> webcam;
  std::unique_ptr<CameraDevice> device;
};

TEST_F(WindowsWebcam, ListsEachFormatAndSizeOnce) {
  open();
  std::vector<std::tuple<PixelFormat, int, int>> listed;
  for (const CameraMode& mode : device->modes()) listed.emplace_back(mode.format, mode.width, mode.height);
  EXPECT_EQ(listed, (decltype(listed){{PixelFormat::kLumaInEvenBytes, 4, 2},
                                      {PixelFormat::kJpeg, 64, 48},
                                      {PixelFormat::kJpeg, 32, 24},
                                      {PixelFormat::kOther, 64, 48}}));
}

TEST_F(WindowsWebcam, StartsTheWantedModeAtTheRateNearestThirty) {
  const CameraMode granted = start();
  EXPECT_EQ(granted.format, PixelFormat::kJpeg);
  EXPECT_EQ(granted.width, 64);
  EXPECT_EQ(hardware.started_rate_hz, 25U);

  hardware.types = {{MFVideoFormat_MJPG, 64, 48, 15}, {MFVideoFormat_MJPG, 64, 48, 60}};
  start(0);
  EXPECT_EQ(hardware.started_rate_hz, 60U);
}

TEST_F(WindowsWebcam, GivesOnlyTheNewestJpegAndUndecoded) {
  start();
  EXPECT_EQ(frame(), "first");
  EXPECT_EQ(frame(std::chrono::milliseconds(10)), "");
  for (const char* bytes : {"older", "old", "\xff\xd8 newest"}) webcam->send(bytes);
  EXPECT_EQ(frame(), "\xff\xd8 newest");
  EXPECT_EQ(frame(std::chrono::milliseconds(10)), "");
}

TEST_F(WindowsWebcam, TakesThePaddingOutOfRows) {
  EXPECT_EQ(frame_of({MFVideoFormat_YUY2, 2, 2}, "aubvcudv"), "aubvcudv");
  EXPECT_EQ(frame_of({MFVideoFormat_YUY2, 2, 2, 30, 6}, "aubv..cudv.."), "aubvcudv");
  EXPECT_EQ(frame_of({MFVideoFormat_NV12, 4, 2, 30, 8}, "abcd....efgh....uvuv...."), "abcdefghuvuv");
  EXPECT_EQ(frame_of({MFVideoFormat_I420, 4, 2, 30, 8}, "abcd....efgh....uu..vv.."), "abcdefghuuvv");
  EXPECT_EQ(frame_of({MFVideoFormat_NV12, 4, 2, 30, 8}, "abcd....ef"), "abcd");
  EXPECT_EQ(start(0).row_bytes, 4);
}

TEST_F(WindowsWebcam, SaysThatItIsUnpluggedFromThenOn) {
  start();
  frame();
  webcam->end_stream();
  for (int time = 0; time < 2; ++time)
    EXPECT_EQ(input_error_of([&] { frame(); }), "The camera Brio has been unplugged: plug it in again.");
}

TEST_F(WindowsWebcam, LetsTheCameraGoWhileAFrameIsAwaited) {
  start();
  EXPECT_FALSE(hardware.is_shut_down);
  device.reset();
  EXPECT_TRUE(hardware.is_shut_down);
}

TEST(WindowsWebcamErrors, GiveTheCure) {
  EXPECT_THAT(webcam_error("Brio", E_ACCESSDENIED).what(), HasSubstr("Camera privacy settings"));
  EXPECT_THAT(webcam_error("Brio", MF_E_VIDEO_RECORDING_DEVICE_PREEMPTED).what(),
              HasSubstr("Brio is in use"));
  EXPECT_THAT(webcam_error("Brio", E_FAIL).what(), HasSubstr("0x80004005"));
  EXPECT_THAT(input_error_of([] { open_camera_device("99"); }), HasSubstr("There is no camera 99"));
}

// Wine's reader does not pass a source's failure on, so the test calls back as Windows' would.
TEST_F(WindowsWebcam, KeepsTheFirstFailureThatTheReaderReports) {
  const ComPtr<WebcamSamples> samples = WebcamSamples::create();
  ComPtr<IMFAttributes> options;
  ComPtr<IMFSourceReader> reader;
  media_foundation().create_attributes(options.GetAddressOf(), 1);
  options->SetUnknown(MF_SOURCE_READER_ASYNC_CALLBACK, samples.Get());
  ASSERT_EQ(media_foundation().create_reader(&webcam.emplace(hardware).source(), options.Get(),
                                             reader.GetAddressOf()),
            S_OK);
  reader->SetStreamSelection(kWebcamStream, TRUE);
  samples->start(*reader.Get());
  EXPECT_EQ(samples->wait(std::chrono::minutes(1)), S_OK);
  samples->OnReadSample(MF_E_HW_MFT_FAILED_START_STREAMING, 0, MF_SOURCE_READERF_ERROR, 0, nullptr);
  samples->OnReadSample(E_FAIL, 0, MF_SOURCE_READERF_ERROR, 0, nullptr);
  EXPECT_THAT(webcam_error("Brio", samples->take().result).what(), HasSubstr("Brio is in use"));
  EXPECT_EQ(samples->wait(std::chrono::minutes(1)), MF_E_HW_MFT_FAILED_START_STREAMING);
  samples->stop();
  webcam->source().Shutdown();
}

TEST_F(WindowsWebcam, LeavesTheNoteAloneIfItFailsToStart) {
  notes.write("note", "13 2\n");
  hardware.gives_frames = false;
  EXPECT_THAT(input_error_of([&] { start(); }), HasSubstr("The camera Brio"));
  device.reset();
  EXPECT_EQ(hardware.controls[kPowerLineProperty].value, 0);
  EXPECT_TRUE(std::filesystem::exists(notes / "note"));
}

TEST_F(WindowsWebcam, LocksAControlWhereItIsAndOnlyIfItIsAutomatic) {
  hardware.controls[CameraControl_Exposure].flags = CameraControl_Flags_Manual;
  start();
  EXPECT_FALSE(device->controls().lock(CameraControl::kExposure));
  device->controls().unlock(CameraControl::kExposure);
  EXPECT_EQ(hardware.controls[CameraControl_Exposure].flags, CameraControl_Flags_Manual);

  const WebcamHardware::Control& focus = hardware.controls[CameraControl_Focus];
  EXPECT_TRUE(device->controls().lock(CameraControl::kFocus));
  EXPECT_EQ(focus.flags, CameraControl_Flags_Manual);
  EXPECT_EQ(focus.value, 35);
  device->controls().move_to(CameraControl::kFocus, 62);
  EXPECT_EQ(device->controls().setting(CameraControl::kFocus)->value, 60);
  device->controls().unlock(CameraControl::kFocus);
  EXPECT_EQ(focus.flags, CameraControl_Flags_Auto);
}

TEST_F(WindowsWebcam, TurnsExposuresToAndFromPowersOfTwo) {
  start();
  CameraControls& controls = device->controls();
  const ControlSetting setting = *controls.setting(CameraControl::kExposure);
  EXPECT_EQ(std::tuple(setting.value, setting.least, setting.most), std::tuple(156, 5, 2500));
  LONG& power = hardware.controls[CameraControl_Exposure].value;
  for (const auto& [wanted, expected] : std::map<int, LONG>{{0, -11}, {100, -7}, {333, -5}, {90000, -2}}) {
    controls.move_to(CameraControl::kExposure, wanted);
    EXPECT_EQ(power, expected) << wanted;
  }
  for (LONG each = -11; each <= -2; ++each) {
    power = each;
    controls.move_to(CameraControl::kExposure, controls.setting(CameraControl::kExposure)->value);
    EXPECT_EQ(power, each);
  }
}

TEST_F(WindowsWebcam, PutsItsControlsBackOnClosing) {
  const auto as_found = hardware.controls;
  start();
  change_every_control();
  EXPECT_EQ(hardware.controls[kPowerLineProperty].value, 2);
  device.reset();
  EXPECT_EQ(hardware.controls, as_found);
  EXPECT_TRUE(std::filesystem::is_empty(notes.path()));
}

TEST_F(WindowsWebcam, PutsItsControlsBackNextTimeIfItCouldNot) {
  const auto as_found = hardware.controls;
  start();
  change_every_control();
  hardware.is_unplugged = true;  // It leaves the camera and the note as a crash would.
  device.reset();
  EXPECT_NE(hardware.controls, as_found);
  hardware.is_unplugged = false;
  start();
  EXPECT_EQ(hardware.controls, as_found);
  EXPECT_TRUE(std::filesystem::is_empty(notes.path()));
}

TEST_F(WindowsWebcam, WorksWithNoControls) {
  hardware.has_controls = false;
  notes.write("note", "6 1\n13 2\n");
  start();
  EXPECT_FALSE(device->controls().lock(CameraControl::kFocus));
  EXPECT_FALSE(device->controls().setting(CameraControl::kExposure));
  EXPECT_FALSE(device->controls().filter_mains(50));
  EXPECT_EQ(frame(), "first");
}

TEST(WindowsWebcamNames, AreNumbersAndDevicesLinks) {
  EXPECT_TRUE(names_camera("0"));
  EXPECT_TRUE(names_camera(
      R"(\\?\usb#vid_046d&pid_085e&mi_00#7&1f&0&0000#{e5323777-f976-4f5b-9b55-b94699c46e44}\global)"));
  for (const char* name : {"", "0.mp4", R"(\\?\C:\films\0.mp4)", R"(C:\films\#{a})"})
    EXPECT_FALSE(names_camera(name)) << name;
}

}  // namespace
}  // namespace vedette::test
