#include "server/services/calls/dispatcher.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <new>

#include <fmt/format.h>

#include "os/heap.h"
#include "server/services/calls/admission.h"
#include "server/services/host.h"

namespace pith {
namespace {

using Clock = std::chrono::steady_clock;

// Asking a transport whether its caller is gone costs a system call.
constexpr std::chrono::milliseconds kCallerPoll(2);

// A request that takes longer to arrive keeps no place in the queue.
constexpr std::chrono::seconds kSlowArrival(1);

// Giving free memory back to the system is worth its time for a call with such
// a request, or such a need.
constexpr size_t kTrimRequestBytes = 8 << 20;
constexpr size_t kTrimNeedBytes = 128 << 20;

class DispatchedCall final : public Call {
 public:
  DispatchedCall(Host& host, const CallHooks& hooks, const Route& route,
                 Exchange& exchange)
      : host_(host),
        hooks_(hooks),
        route_(route),
        exchange_(exchange),
        record_{.route = route, .caller = exchange},
        ticket_(host.admission(), route.policy) {}

  void Run() {
    record_.status = Handle();
    if (absl::IsCancelled(record_.status)) {
      const absl::Status cause = exchange_.CheckCaller();
      if (absl::IsDeadlineExceeded(cause)) record_.status = cause;
    }
    record_.duration = Clock::now() - start_;
    // Before the memory is anybody else's.
    if (record_.memory_bytes > kTrimNeedBytes) os::TrimHeap();
    ticket_.End(record_.status.ok() ? unsent_bytes_ : 0);
    ticket_.Leave();
    hooks_.observe(record_);
    exchange_.Finish(record_.status);
    if (std::max(arrived_bytes_, record_.received_bytes) > kTrimRequestBytes) {
      os::TrimHeap();
    }
  }

  Host& host() const override { return host_; }

  bool Stopped() const override {
    const Clock::time_point now = Clock::now();
    if (!stopped_ && now >= next_poll_.load()) {
      next_poll_ = now + kCallerPoll;
      if (!exchange_.CheckCaller().ok()) stopped_ = true;
    }
    return stopped_;
  }

  absl::Status Reserve(const MemoryNeed& need) override {
    const size_t bytes = record_.memory_bytes =
        need.request + need.work + exchange_.response_cost() * need.response;
    PITH_RETURN_IF_ERROR(ticket_.Reserve(bytes, [this] { return Stopped(); }));
    if (bytes > kTrimNeedBytes) os::TrimHeap();
    return absl::OkStatus();
  }

  void CountSummary(std::string_view method, std::string_view model) override {
    for (CallRecord::Summaries& summaries : record_.summaries) {
      if (summaries.method == method && summaries.model == model) {
        ++summaries.count;
        return;
      }
    }
    record_.summaries.push_back({std::string(method), std::string(model), 1});
  }

  LentMessages lent() const override { return exchange_.lent(); }

  absl::StatusOr<bool> Read(Message& request) override {
    // The operator's stream may pause for as long as its source does.
    Exchange::Progress progress;
    if (!route_.reads_stream) {
      progress = [this](size_t bytes) { return Arriving(bytes); };
    }
    ticket_.End(0);
    PITH_ASSIGN_OR_RETURN(const auto bytes, exchange_.Receive(progress));
    if (!bytes) return false;
    if (route_.reads_stream) PITH_RETURN_IF_ERROR(Authorize());
    record_.received_bytes += *bytes;
    if (*bytes > limits().message_bytes) return MessageTooLarge(limits());
    PITH_RETURN_IF_ERROR(ticket_.Begin(*bytes, [this] { return Stopped(); }));
    if (Stopped()) return absl::CancelledError("the call was stopped");
    PITH_RETURN_IF_ERROR(exchange_.Decode(request));
    return true;
  }

  absl::Status Write(const Message& response, bool last) override {
    PITH_ASSIGN_OR_RETURN(const size_t bytes, exchange_.Encode(response));
    record_.sent_bytes += bytes;
    if (last) {
      unsent_bytes_ = bytes;
      return absl::OkStatus();
    }
    PITH_RETURN_IF_ERROR(Authorize());
    ticket_.End(bytes);
    return exchange_.Send();
  }

 private:
  const Limits& limits() const { return host_.limits(); }
  absl::Status Authorize() const { return hooks_.authorize(exchange_, route_); }

  absl::Status Handle() try {
    PITH_RETURN_IF_ERROR(Authorize());
    PITH_RETURN_IF_ERROR(ticket_.Enter());
    return route_.serve(*this);
  } catch (const std::bad_alloc&) {
    return absl::ResourceExhaustedError(
        "out of memory; send less at once, or give the daemon more");
  } catch (const std::exception& exception) {
    return absl::InternalError(exception.what());
  }

  absl::Status Arriving(size_t bytes) {
    arrived_bytes_ = bytes;
    // A transport may only estimate the bytes, so this leaves a wide margin.
    if (bytes > 2 * limits().message_bytes + (16 << 20)) {
      return MessageTooLarge(limits());
    }
    const Clock::duration waited = Clock::now() - start_;
    if (waited > limits().TimeToTransfer(bytes)) {
      return absl::DeadlineExceededError(
          "the request is arriving too slowly; send it without pauses, or "
          "raise pithd's --transfer-timeout");
    }
    if (waited > kSlowArrival) ticket_.StepAside();
    return ticket_.Arriving(bytes);
  }

  Host& host_;
  const CallHooks& hooks_;
  const Route& route_;
  Exchange& exchange_;
  const Clock::time_point start_ = Clock::now();
  CallRecord record_;
  Admission::Ticket ticket_;
  size_t arrived_bytes_ = 0;
  size_t unsent_bytes_ = 0;
  mutable std::atomic<bool> stopped_ = false;
  mutable std::atomic<Clock::time_point> next_poll_ = start_ + kCallerPoll;
};

}  // namespace

Dispatcher::Dispatcher(Host& host, CallHooks hooks)
    : host_(host), hooks_(std::move(hooks)) {
  AddSummaryRoutes(routes_);
  AddModelRoutes(routes_);
  AddCorpusRoutes(routes_);
  AddJobRoutes(routes_);
  AddEvaluationRoutes(routes_);
  AddAdminRoutes(routes_);
}

const Limits& Dispatcher::limits() const { return host_.limits(); }

void Dispatcher::Serve(const Route& route, Exchange& exchange) const {
  DispatchedCall(host_, hooks_, route, exchange).Run();
}

absl::Status MessageTooLarge(const Limits& limits) {
  return absl::InvalidArgumentError(
      fmt::format("the message is over the limit of {} bytes; send less at "
                  "once, or raise pithd's --max-message",
                  limits.message_bytes));
}

absl::Status TooManyFields(const Limits& limits) {
  return absl::InvalidArgumentError(
      fmt::format("the message has more fields than the limit of {}; send "
                  "less at once, or raise pithd's --max-message-fields",
                  limits.message_fields));
}

}  // namespace pith
