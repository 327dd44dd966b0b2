#pragma once

#include <string>

#include <mfapi.h>
#include <mferror.h>
#include <mfidl.h>
#include <mfreadwrite.h>

#include "model/error.h"
#include "platform/windows/com.h"

namespace vedette {

/// The functions are looked up, not linked, so that Vedette starts on the "N" editions of Windows.
struct MediaFoundation {
  decltype(MFCreateAttributes)* create_attributes = nullptr;
  decltype(MFEnumDeviceSources)* list_devices = nullptr;
  decltype(MFCreateSourceReaderFromMediaSource)* create_reader = nullptr;
};

bool has_media_foundation();
/// Started, for any thread. Throws InputError, which says what to install, if this Windows lacks it.
const MediaFoundation& media_foundation();

bool means_unplugged(HRESULT result);
/// The cause and the cure. `camera` is its maker's name.
InputError webcam_error(const std::string& camera, HRESULT result);

inline void require_of_webcam(const std::string& camera, HRESULT result) {
  if (FAILED(result)) throw webcam_error(camera, result);
}

}  // namespace vedette
