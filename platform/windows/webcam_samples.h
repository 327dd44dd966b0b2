#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

#include "platform/windows/media_foundation.h"

namespace vedette {

inline constexpr auto kWebcamStream = static_cast<DWORD>(MF_SOURCE_READER_FIRST_VIDEO_STREAM);

/// Keeps a source reader reading, on Media Foundation's threads, and holds only the newest sample.
class WebcamSamples final : public IMFSourceReaderCallback {
 public:
  struct Arrival {
    ComPtr<IMFSample> sample;  ///< Null if none has come.
    HRESULT result = S_OK;     ///< After a failure, nothing more comes.
    bool has_new_type = false;
  };

  static ComPtr<WebcamSamples> create();

  /// `reader` must have this as its callback, and last until `stop`.
  void start(IMFSourceReader& reader);
  void stop();
  /// Returns when there is a sample or a failure, or the time is up. The result is the failure, if any.
  HRESULT wait(std::chrono::milliseconds longest);
  Arrival take();

  HRESULT STDMETHODCALLTYPE QueryInterface(REFIID id, void** object) override;
  ULONG STDMETHODCALLTYPE AddRef() override { return ++references_; }
  ULONG STDMETHODCALLTYPE Release() override;
  HRESULT STDMETHODCALLTYPE OnReadSample(HRESULT result, DWORD stream, DWORD flags, LONGLONG time,
                                         IMFSample* sample) override;
  HRESULT STDMETHODCALLTYPE OnFlush(DWORD /*stream*/) override { return S_OK; }
  HRESULT STDMETHODCALLTYPE OnEvent(DWORD stream, IMFMediaEvent* event) override;

 private:
  WebcamSamples() = default;
  ~WebcamSamples() = default;
  void ask_for_next();

  std::atomic<ULONG> references_{0};
  std::mutex mutex_;
  std::condition_variable arrived_;
  IMFSourceReader* reader_ = nullptr;  ///< Not owned, since it owns this.
  Arrival newest_;
};

}  // namespace vedette
