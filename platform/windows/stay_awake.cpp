#include "platform/stay_awake.h"

#include "platform/windows/win32.h"

namespace vedette {
namespace {

/// Unlike SetThreadExecutionState, a request belongs to no thread, and `powercfg /requests` shows its reason.
class PowerRequest : public SystemHold {
 public:
  PowerRequest() {
    REASON_CONTEXT context{};
    context.Version = POWER_REQUEST_CONTEXT_VERSION;
    context.Flags = POWER_REQUEST_CONTEXT_SIMPLE_STRING;
    context.Reason.SimpleReasonString = reason_.data();
    request_ = own_handle(PowerCreateRequest(&context));
    for_each_need(PowerSetRequest);
  }
  ~PowerRequest() override { for_each_need(PowerClearRequest); }
  PowerRequest(const PowerRequest&) = delete;
  PowerRequest& operator=(const PowerRequest&) = delete;

 private:
  void for_each_need(decltype(PowerSetRequest)* change) const {
    if (!request_) return;
    change(request_.get(), PowerRequestDisplayRequired);
    change(request_.get(), PowerRequestSystemRequired);
  }

  std::wstring reason_ = L"A game is on";
  OwnedHandle request_;
};

}  // namespace

std::unique_ptr<SystemHold> stay_awake() { return std::make_unique<PowerRequest>(); }

}  // namespace vedette
