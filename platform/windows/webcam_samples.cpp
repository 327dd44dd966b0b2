#include "platform/windows/webcam_samples.h"

#include <utility>

namespace vedette {

ComPtr<WebcamSamples> WebcamSamples::create() { return {new WebcamSamples}; }

void WebcamSamples::start(IMFSourceReader& reader) {
  const std::scoped_lock lock(mutex_);
  reader_ = &reader;
  ask_for_next();
}

void WebcamSamples::stop() {
  const std::scoped_lock lock(mutex_);
  reader_ = nullptr;
  newest_.sample = nullptr;
}

HRESULT WebcamSamples::wait(std::chrono::milliseconds longest) {
  std::unique_lock lock(mutex_);
  arrived_.wait_for(lock, longest, [this] { return newest_.sample || FAILED(newest_.result); });
  return newest_.result;
}

WebcamSamples::Arrival WebcamSamples::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(newest_, {.sample = nullptr, .result = newest_.result});
}

HRESULT WebcamSamples::QueryInterface(REFIID id, void** object) {
  *object = nullptr;
  if (id != __uuidof(IUnknown) && id != __uuidof(IMFSourceReaderCallback)) return E_NOINTERFACE;
  *object = static_cast<IMFSourceReaderCallback*>(this);
  AddRef();
  return S_OK;
}

ULONG WebcamSamples::Release() {
  const ULONG left = --references_;
  if (left == 0) delete this;
  return left;
}

HRESULT WebcamSamples::OnReadSample(HRESULT result, DWORD /*stream*/, DWORD flags, LONGLONG /*time*/,
                                    IMFSample* sample) {
  const std::scoped_lock lock(mutex_);
  if (reader_ == nullptr || FAILED(newest_.result)) return S_OK;
  const bool has_ended = (flags & (MF_SOURCE_READERF_ERROR | MF_SOURCE_READERF_ENDOFSTREAM)) != 0;
  newest_.result = SUCCEEDED(result) && has_ended ? MF_E_VIDEO_RECORDING_DEVICE_INVALIDATED : result;
  if ((flags & (MF_SOURCE_READERF_NATIVEMEDIATYPECHANGED | MF_SOURCE_READERF_CURRENTMEDIATYPECHANGED)) != 0) {
    newest_.has_new_type = true;
    newest_.sample = nullptr;
  }
  if (sample != nullptr) newest_.sample = sample;  // A gap in the stream is told of without one.
  if (SUCCEEDED(newest_.result)) ask_for_next();
  arrived_.notify_all();
  return S_OK;
}

HRESULT WebcamSamples::OnEvent(DWORD /*stream*/, IMFMediaEvent* event) {
  HRESULT status = S_OK;
  event->GetStatus(&status);
  const std::scoped_lock lock(mutex_);
  if (means_unplugged(status) || status == MF_E_VIDEO_RECORDING_DEVICE_PREEMPTED) newest_.result = status;
  arrived_.notify_all();
  return S_OK;
}

void WebcamSamples::ask_for_next() {
  newest_.result = reader_->ReadSample(kWebcamStream, 0, nullptr, nullptr, nullptr, nullptr);
}

}  // namespace vedette
