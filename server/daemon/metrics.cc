#include "server/daemon/metrics.h"

#include <fmt/format.h>
#include <prometheus/counter.h>
#include <prometheus/exposer.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include "engine/quote.h"
#include "os/heap.h"
#include "server/services/calls/admission.h"
#include "server/services/host.h"

namespace pith {
namespace {

using prometheus::Counter;
using prometheus::Family;
using prometheus::Histogram;
using prometheus::Registry;

// The gauges, read at each scrape.
class LoadGauges final : public prometheus::Collectable {
 public:
  explicit LoadGauges(Host& host) : host_(host) {}

  std::vector<prometheus::MetricFamily> Collect() const override {
    Registry registry;
    const auto gauge = [&](const char* name, const char* help, double value) {
      prometheus::BuildGauge()
          .Name(name)
          .Help(help)
          .Register(registry)
          .Add({})
          .Set(value);
    };
    const Load calls = host_.admission().load();
    const Jobs::Load jobs = host_.jobs().load();
    gauge("pith_workers", "Calls that may compute at once.", calls.workers);
    gauge("pith_busy_workers", "Calls that compute.", calls.busy_workers);
    gauge("pith_queued_calls", "Calls that wait for a worker.",
          calls.queued_calls);
    gauge("pith_managing_calls", "Open calls that take no worker.",
          calls.managing_calls);
    gauge("pith_running_jobs", "Jobs that run.", jobs.running);
    gauge("pith_queued_jobs", "Jobs that wait to run.", jobs.queued);
    gauge("pith_reserved_bytes", "Memory set aside for calls and jobs at work.",
          calls.reserved_bytes);
    gauge("pith_heap_bytes", "Memory allocated and not yet freed.",
          os::HeapBytes());
    return registry.Collect();
  }

 private:
  Host& host_;
};

// The exposer goes first, and so ends the scrapes.
struct Exposition {
  std::shared_ptr<LoadGauges> gauges;
  prometheus::Exposer exposer;
};

}  // namespace

struct Metrics::Families {
  Family<Counter>& AddCounter(const char* name, const char* help) const {
    return prometheus::BuildCounter().Name(name).Help(help).Register(*registry);
  }

  std::shared_ptr<Registry> registry = std::make_shared<Registry>();
  Family<Counter>& calls = AddCounter("pith_calls_total", "Calls that ended.");
  Family<Counter>& received =
      AddCounter("pith_received_bytes_total", "Bytes of requests.");
  Family<Counter>& sent =
      AddCounter("pith_sent_bytes_total", "Bytes of responses.");
  Family<Counter>& summaries =
      AddCounter("pith_summaries_total", "Summaries, those of batches too.");
  Family<Histogram>& seconds =
      prometheus::BuildHistogram()
          .Name("pith_call_seconds")
          .Help("Time from a call's start to its end, the queue included.")
          .Register(*registry);
};

Metrics::Metrics() : families_(std::make_unique<Families>()) {}
Metrics::~Metrics() = default;

void Metrics::Count(const CallRecord& call) {
  prometheus::Labels labels = {
      {"rpc", std::string(call.route.rpc().full_name())}};
  families_->received.Add(labels).Increment(call.received_bytes);
  families_->sent.Add(labels).Increment(call.sent_bytes);
  labels["code"] = absl::StatusCodeToString(call.status.code());
  families_->calls.Add(labels).Increment();
  // Only a call with one method and model has a latency to put down to them.
  const bool sole = call.summaries.size() == 1;
  labels["method"] = sole ? call.summaries[0].method : "";
  labels["model"] = sole ? call.summaries[0].model : "";
  static const Histogram::BucketBoundaries kSeconds = {
      0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025,
      0.05,   0.1,     0.25,   1,     5,      30,    300};
  families_->seconds.Add(labels, kSeconds).Observe(call.duration.count());
  for (const auto& [method, model, count] : call.summaries) {
    families_->summaries.Add({{"method", method}, {"model", model}})
        .Increment(count);
  }
}

absl::StatusOr<std::shared_ptr<void>> Metrics::Expose(Address& address,
                                                      Host& host) try {
  std::shared_ptr<Exposition> exposition(
      new Exposition{std::make_shared<LoadGauges>(host),
                     prometheus::Exposer(address.ToString())});
  exposition->exposer.RegisterCollectable(families_->registry);
  exposition->exposer.RegisterCollectable(exposition->gauges);
  address.port = exposition->exposer.GetListeningPorts().at(0);
  return exposition;
} catch (const std::exception&) {
  return absl::UnavailableError(
      fmt::format("cannot serve metrics on {}; give --metrics-listen an IP "
                  "address of this machine, and a free port",
                  Quote(address.ToString())));
}

}  // namespace pith
