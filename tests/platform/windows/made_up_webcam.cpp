#include "tests/platform/windows/made_up_webcam.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>

#include <gtest/gtest.h>

// Linking mfplat.dll would hide a product that did so too.
#define MFPLAT(name) system_function<decltype(name)>(L"mfplat.dll", #name)

namespace vedette::test {
namespace {

/// IUnknown, for an object with these interfaces.
template <typename... Interfaces>
class ComObject : public Interfaces... {
 public:
  virtual ~ComObject() = default;
  HRESULT STDMETHODCALLTYPE QueryInterface(REFIID id, void** object) override {
    *object = nullptr;
    const auto offer = [&](auto* as, REFIID own) {
      if (*object == nullptr && (id == own || id == __uuidof(IUnknown))) *object = as;
    };
    (offer(static_cast<Interfaces*>(this), __uuidof(Interfaces)), ...);
    if (*object != nullptr) AddRef();
    return *object != nullptr ? S_OK : E_NOINTERFACE;
  }
  ULONG STDMETHODCALLTYPE AddRef() override { return ++references_; }
  ULONG STDMETHODCALLTYPE Release() override {
    const ULONG left = --references_;
    if (left == 0) delete this;
    return left;
  }

 private:
  std::atomic<ULONG> references_{0};
};

template <typename Interface>
class EventSender : public ComObject<Interface> {
 public:
  EventSender() { MFPLAT(MFCreateEventQueue)(events.GetAddressOf()); }
  HRESULT STDMETHODCALLTYPE GetEvent(DWORD flags, IMFMediaEvent** event) override {
    return events->GetEvent(flags, event);
  }
  HRESULT STDMETHODCALLTYPE BeginGetEvent(IMFAsyncCallback* callback, IUnknown* state) override {
    return events->BeginGetEvent(callback, state);
  }
  HRESULT STDMETHODCALLTYPE EndGetEvent(IMFAsyncResult* result, IMFMediaEvent** event) override {
    return events->EndGetEvent(result, event);
  }
  HRESULT STDMETHODCALLTYPE QueueEvent(MediaEventType type, REFGUID kind, HRESULT status,
                                       const PROPVARIANT* value) override {
    return events->QueueEventParamVar(type, kind, status, value);
  }

  ComPtr<IMFMediaEventQueue> events;
};

/// IAMCameraControl and IAMVideoProcAmp have the same methods.
template <typename Interface>
class MadeUpControls : public ComObject<Interface> {
 public:
  explicit MadeUpControls(WebcamHardware& hardware) : hardware_(hardware) {}

  HRESULT STDMETHODCALLTYPE GetRange(LONG property, LONG* least, LONG* most, LONG* step, LONG* usual,
                                     LONG* flags) override {
    return with(property, [&](const WebcamHardware::Control& control) {
      *least = *usual = control.least;
      *most = control.most;
      *step = control.step;
      *flags = CameraControl_Flags_Auto | CameraControl_Flags_Manual;
    });
  }
  HRESULT STDMETHODCALLTYPE Set(LONG property, LONG value, LONG flags) override {
    return with(property, [&](WebcamHardware::Control& control) {
      EXPECT_TRUE(value >= control.least && value <= control.most &&
                  (value - control.least) % control.step == 0)
          << value;
      control.value = value;
      control.flags = flags;
    });
  }
  HRESULT STDMETHODCALLTYPE Get(LONG property, LONG* value, LONG* flags) override {
    return with(property, [&](const WebcamHardware::Control& control) {
      *value = control.value;
      *flags = control.flags;
    });
  }

 private:
  HRESULT with(LONG property, const auto& action) {
    if (hardware_.is_unplugged) return MF_E_VIDEO_RECORDING_DEVICE_INVALIDATED;
    if (hardware_.is_shut_down) return MF_E_SHUTDOWN;
    const bool is_mine = (property == kPowerLineProperty) == std::is_same_v<Interface, IAMVideoProcAmp>;
    if (!is_mine || !hardware_.controls.contains(property)) return HRESULT_FROM_WIN32(ERROR_NOT_FOUND);
    action(hardware_.controls[property]);
    return S_OK;
  }

  WebcamHardware& hardware_;
};

ComPtr<IMFMediaType> media_type_of(const WebcamHardware::Type& offered) {
  const auto pair = [](UINT64 high, UINT64 low) { return high << 32 | low; };
  ComPtr<IMFMediaType> type;
  MFPLAT(MFCreateMediaType)(type.GetAddressOf());
  type->SetGUID(MF_MT_MAJOR_TYPE, MFMediaType_Video);
  type->SetGUID(MF_MT_SUBTYPE, offered.subtype);
  type->SetUINT64(MF_MT_FRAME_SIZE, pair(offered.width, offered.height));
  type->SetUINT64(MF_MT_FRAME_RATE, pair(offered.rate_hz, 1));
  if (offered.stride != 0) type->SetUINT32(MF_MT_DEFAULT_STRIDE, offered.stride);
  return type;
}

ComPtr<IMFSample> sample_of(const std::string& bytes) {
  ComPtr<IMFMediaBuffer> buffer;
  MFPLAT(MFCreateMemoryBuffer)(bytes.size() + 100, buffer.GetAddressOf());
  BYTE* start = nullptr;
  buffer->Lock(&start, nullptr, nullptr);
  std::ranges::copy(bytes, start);
  buffer->Unlock();
  buffer->SetCurrentLength(bytes.size());
  ComPtr<IMFSample> sample;
  MFPLAT(MFCreateSample)(sample.GetAddressOf());
  sample->AddBuffer(buffer.Get());
  sample->SetSampleTime(0);
  return sample;
}

class MadeUpStream : public EventSender<IMFMediaStream> {
 public:
  MadeUpStream(IMFMediaSource& source, const std::vector<WebcamHardware::Type>& offered) : source_(source) {
    std::vector<ComPtr<IMFMediaType>> types(offered.size());
    std::vector<IMFMediaType*> pointers(offered.size());
    std::ranges::transform(offered, types.begin(), media_type_of);
    std::ranges::transform(types, pointers.begin(), [](const auto& type) { return type.Get(); });
    MFPLAT(MFCreateStreamDescriptor)(0, pointers.size(), pointers.data(), descriptor.GetAddressOf());
    descriptor->GetMediaTypeHandler(handler.GetAddressOf());
    handler->SetCurrentMediaType(pointers.front());
  }

  HRESULT STDMETHODCALLTYPE GetMediaSource(IMFMediaSource** source) override {
    return source_.QueryInterface(IID_PPV_ARGS(source));
  }
  HRESULT STDMETHODCALLTYPE GetStreamDescriptor(IMFStreamDescriptor** copy) override {
    return descriptor->QueryInterface(IID_PPV_ARGS(copy));
  }
  HRESULT STDMETHODCALLTYPE RequestSample(IUnknown* /*token*/) override {
    const std::scoped_lock lock(mutex_);
    if (++asked_ == 1) answer_first();
    changed_.notify_all();
    return S_OK;
  }

  void send(const std::string& bytes) {
    std::unique_lock lock(mutex_);
    queue(bytes);
    EXPECT_TRUE(changed_.wait_for(lock, std::chrono::minutes(1), [this] { return asked_ > sent_; }));
  }

  ComPtr<IMFStreamDescriptor> descriptor;
  ComPtr<IMFMediaTypeHandler> handler;
  bool ends_at_once = false;

 private:
  void answer_first() {
    if (ends_at_once) {
      QueueEvent(MEEndOfStream, GUID{}, S_OK, nullptr);
    } else {
      queue("first");
    }
  }
  void queue(const std::string& bytes) {
    ++sent_;
    events->QueueEventParamUnk(MEMediaSample, GUID{}, S_OK, sample_of(bytes).Get());
  }

  IMFMediaSource& source_;
  std::mutex mutex_;
  std::condition_variable changed_;
  int asked_ = 0;
  int sent_ = 0;
};

}  // namespace

class MadeUpWebcam::Source : public EventSender<IMFMediaSource> {
 public:
  explicit Source(WebcamHardware& hardware)
      : stream(new MadeUpStream(*this, hardware.types)), hardware_(hardware) {}

  HRESULT STDMETHODCALLTYPE QueryInterface(REFIID id, void** object) override {
    if (hardware_.has_controls && id == __uuidof(IAMCameraControl))
      return (new MadeUpControls<IAMCameraControl>(hardware_))->QueryInterface(id, object);
    if (hardware_.has_controls && id == __uuidof(IAMVideoProcAmp))
      return (new MadeUpControls<IAMVideoProcAmp>(hardware_))->QueryInterface(id, object);
    return EventSender::QueryInterface(id, object);
  }
  HRESULT STDMETHODCALLTYPE GetCharacteristics(DWORD* flags) override {
    *flags = MFMEDIASOURCE_IS_LIVE;
    return S_OK;
  }
  HRESULT STDMETHODCALLTYPE CreatePresentationDescriptor(IMFPresentationDescriptor** made) override {
    return MFPLAT(MFCreatePresentationDescriptor)(1, stream->descriptor.GetAddressOf(), made);
  }
  HRESULT STDMETHODCALLTYPE Start(IMFPresentationDescriptor* /*streams*/, const GUID* /*clock*/,
                                  const PROPVARIANT* place) override {
    ComPtr<IMFMediaType> type;
    UINT32 seconds = 0;
    stream->ends_at_once = !hardware_.gives_frames;
    stream->handler->GetCurrentMediaType(type.GetAddressOf());
    MFGetAttributeRatio(type.Get(), MF_MT_FRAME_RATE, &hardware_.started_rate_hz, &seconds);
    events->QueueEventParamUnk(MENewStream, GUID{}, S_OK, stream.Get());
    stream->QueueEvent(MEStreamStarted, GUID{}, S_OK, place);
    return QueueEvent(MESourceStarted, GUID{}, S_OK, place);
  }
  HRESULT STDMETHODCALLTYPE Stop() override {
    stream->QueueEvent(MEStreamStopped, GUID{}, S_OK, nullptr);
    return QueueEvent(MESourceStopped, GUID{}, S_OK, nullptr);
  }
  HRESULT STDMETHODCALLTYPE Pause() override { return MF_E_INVALID_STATE_TRANSITION; }
  HRESULT STDMETHODCALLTYPE Shutdown() override {
    hardware_.is_shut_down = true;
    stream->events->Shutdown();
    return events->Shutdown();
  }

  ComPtr<MadeUpStream> stream;

 private:
  WebcamHardware& hardware_;
};

MadeUpWebcam::MadeUpWebcam(WebcamHardware& hardware) {
  media_foundation();
  // Wine 8 deadlocks if the last hold on this queue is let go by one of the queue's own threads.
  DWORD queue = 0;
  system_function<HRESULT WINAPI(const wchar_t*, LONG, DWORD*, DWORD*)>(
      L"rtworkq.dll", "RtwqLockSharedWorkQueue")(L"", 0, nullptr, &queue);
  hardware.is_shut_down = false;
  source_ = new Source(hardware);
}

MadeUpWebcam::~MadeUpWebcam() = default;

IMFMediaSource& MadeUpWebcam::source() { return *source_.Get(); }

void MadeUpWebcam::send(const std::string& bytes) { source_->stream->send(bytes); }

void MadeUpWebcam::end_stream() { source_->stream->QueueEvent(MEEndOfStream, GUID{}, S_OK, nullptr); }

}  // namespace vedette::test
