#include "platform/windows/webcam_device.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "platform/camera_formats.h"
#include "platform/windows/webcam_controls.h"
#include "platform/windows/webcam_samples.h"

namespace vedette {
namespace {

CameraMode mode_of_type(IMFMediaType& type) {
  GUID subtype{};
  UINT32 width = 0;
  UINT32 height = 0;
  type.GetGUID(MF_MT_SUBTYPE, &subtype);
  MFGetAttributeSize(&type, MF_MT_FRAME_SIZE, &width, &height);
  return camera_mode_of(subtype.Data1, width, height);  // A subtype begins with its FourCC.
}

bool is_same_mode(const CameraMode& first, const CameraMode& second) {
  return first.native_format == second.native_format && first.width == second.width &&
         first.height == second.height;
}

/// By ratio, and such that 60 frames a second is a little nearer than 15.
double distance_from_usual_rate(IMFMediaType& type) {
  constexpr double kUsualHz = 30.5;
  UINT32 frames = 0;
  UINT32 seconds = 0;
  MFGetAttributeRatio(&type, MF_MT_FRAME_RATE, &frames, &seconds);
  return frames == 0 || seconds == 0 ? HUGE_VAL : std::abs(std::log(frames / (seconds * kUsualHz)));
}

int unpadded_row_bytes(const CameraMode& mode) {
  return mode.format == PixelFormat::kJpeg ? 0
                                           : mode.width * (mode.format == PixelFormat::kLumaPlane ? 1 : 2);
}

/// Leaves out what lies between the end of a row and the next, which begins `stride` bytes after it.
void copy_without_padding(std::span<const std::uint8_t> bytes, const CameraMode& mode, int stride,
                          std::vector<std::uint8_t>& frame) {
  frame.clear();
  const auto copy_rows = [&](int rows, std::size_t row_bytes, std::size_t step) {
    for (int row = 0; row < rows && bytes.size() >= row_bytes; ++row) {
      frame.insert(frame.end(), bytes.data(), bytes.data() + row_bytes);
      bytes = bytes.subspan(std::min(step, bytes.size()));
    }
  };
  if (mode.format == PixelFormat::kJpeg || stride <= mode.row_bytes)
    return copy_rows(1, bytes.size(), bytes.size());
  copy_rows(mode.height, mode.row_bytes, stride);
  if (mode.format != PixelFormat::kLumaPlane) return;
  if (mode.chroma == ChromaLayout::kInterleaved) copy_rows(mode.height / 2, mode.row_bytes, stride);
  if (mode.chroma == ChromaLayout::kPlanes) copy_rows(mode.height, mode.row_bytes / 2, stride / 2);
}

/// A source that is only released keeps its camera.
struct SourceCloser {
  void operator()(IMFMediaSource* source) const {
    source->Shutdown();
    source->Release();
  }
};

class WebcamDevice : public CameraDevice {
 public:
  WebcamDevice(IMFMediaSource& source, std::string name, std::filesystem::path note)
      : name_(std::move(name)), note_(std::move(note)), source_(&source) {
    source.AddRef();
    ComPtr<IMFAttributes> options;
    require(media_foundation().create_attributes(options.GetAddressOf(), 3));
    require(options->SetUnknown(MF_SOURCE_READER_ASYNC_CALLBACK, samples_.Get()));
    require(options->SetUINT32(MF_READWRITE_DISABLE_CONVERTERS, TRUE));  // JPEGs come as they are.
    require(options->SetUINT32(MF_SOURCE_READER_DISCONNECT_MEDIASOURCE_ON_SHUTDOWN, TRUE));
    require(media_foundation().create_reader(&source, options.Get(), reader_.GetAddressOf()));
  }
  ~WebcamDevice() override {
    controls_.reset();
    samples_->stop();
    source_.reset();  // Before the reader, which could wait for a frame that never comes.
  }
  WebcamDevice(const WebcamDevice&) = delete;
  WebcamDevice& operator=(const WebcamDevice&) = delete;

  std::vector<CameraMode> modes() override {
    std::vector<CameraMode> modes;
    for (const ComPtr<IMFMediaType>& type : native_types()) {
      const CameraMode mode = mode_of_type(*type.Get());
      if (std::ranges::none_of(modes, [&](const CameraMode& other) { return is_same_mode(mode, other); }))
        modes.push_back(mode);
    }
    return modes;
  }

  CameraMode start(const CameraMode& wanted) override {
    const ComPtr<IMFMediaType> type = best_type_for(wanted);
    require(reader_->SetStreamSelection(static_cast<DWORD>(MF_SOURCE_READER_ALL_STREAMS), FALSE));
    require(reader_->SetStreamSelection(kWebcamStream, TRUE));
    require(reader_->SetCurrentMediaType(kWebcamStream, nullptr, type.Get()));
    mode_ = read_current_type();
    samples_->start(*reader_.Get());
    // Only in place of the first frame does Windows say that another program has the camera.
    constexpr std::chrono::seconds kLongestStart{5};
    require(samples_->wait(kLongestStart));
    controls_.emplace(*source_, note_);
    return mode_;
  }

  std::span<const std::uint8_t> newest_frame(std::chrono::milliseconds longest_wait) override {
    samples_->wait(longest_wait);
    const WebcamSamples::Arrival arrival = samples_->take();
    require(arrival.result);
    if (arrival.has_new_type && !is_same_mode(read_current_type(), mode_))
      throw InputError(fmt::format(
          "The camera {} changed its kind of picture: close any other program that uses it.", name_));
    if (!arrival.sample || !copy_frame(*arrival.sample.Get())) return {};
    return frame_;
  }

  CameraControls& controls() override { return controls_.value(); }

 private:
  void require(HRESULT result) const { require_of_webcam(name_, result); }

  /// One for each format, size and rate.
  std::vector<ComPtr<IMFMediaType>> native_types() const {
    std::vector<ComPtr<IMFMediaType>> types;
    for (DWORD index = 0;; ++index) {
      ComPtr<IMFMediaType> type;
      const HRESULT result = reader_->GetNativeMediaType(kWebcamStream, index, type.GetAddressOf());
      if (result == MF_E_NO_MORE_TYPES) return types;
      require(result);
      types.push_back(type);
    }
  }

  ComPtr<IMFMediaType> best_type_for(const CameraMode& wanted) const {
    const std::vector<ComPtr<IMFMediaType>> types = native_types();
    if (types.empty()) require(MF_E_INVALIDMEDIATYPE);
    return *std::ranges::min_element(types, {}, [&](const ComPtr<IMFMediaType>& type) {
      return std::pair(!is_same_mode(mode_of_type(*type.Get()), wanted),
                       distance_from_usual_rate(*type.Get()));
    });
  }

  /// Notes the stride too.
  CameraMode read_current_type() {
    ComPtr<IMFMediaType> type;
    require(reader_->GetCurrentMediaType(kWebcamStream, type.GetAddressOf()));
    UINT32 stride = 0;
    type->GetUINT32(MF_MT_DEFAULT_STRIDE, &stride);
    stride_ = std::abs(static_cast<int>(stride));  // YUV is top down, whatever the sign.
    CameraMode mode = mode_of_type(*type.Get());
    mode.row_bytes = unpadded_row_bytes(mode);
    return mode;
  }

  /// The camera has few buffers, so each goes back at once.
  bool copy_frame(IMFSample& sample) {
    ComPtr<IMFMediaBuffer> buffer;
    BYTE* bytes = nullptr;
    DWORD size = 0;
    if (FAILED(sample.ConvertToContiguousBuffer(buffer.GetAddressOf())) ||
        FAILED(buffer->Lock(&bytes, nullptr, &size)))
      return false;
    // A buffer that knows its own stride takes the padding out when it is locked.
    const bool is_unpadded = interface_of<IMF2DBuffer>(*buffer.Get()).Get() != nullptr;
    copy_without_padding({bytes, size}, mode_, is_unpadded ? 0 : stride_, frame_);
    buffer->Unlock();
    return true;
  }

  std::string name_;
  std::filesystem::path note_;
  std::unique_ptr<IMFMediaSource, SourceCloser> source_;
  ComPtr<WebcamSamples> samples_ = WebcamSamples::create();
  ComPtr<IMFSourceReader> reader_;
  CameraMode mode_;
  int stride_ = 0;
  std::vector<std::uint8_t> frame_;
  std::optional<WebcamControls> controls_;
};

}  // namespace

std::unique_ptr<CameraDevice> webcam_device(IMFMediaSource& source, const std::string& name,
                                            const std::filesystem::path& note) {
  return std::make_unique<WebcamDevice>(source, name, note);
}

}  // namespace vedette
