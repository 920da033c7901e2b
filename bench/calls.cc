// bench_calls unary|batch|http ADDRESS PID CORPUS
//
// Sends each case once to the daemon with that address and process id, and
// prints seconds as JSON: the medians of unary calls and of empty ones between
// them, or for batches, the time that a case takes. With `http`, ADDRESS is the
// daemon's for HTTP, and a call includes writing and parsing its JSON.

#include <simdjson.h>
#include <time.h>

#include <algorithm>

#include <absl/synchronization/mutex.h>
#include <fmt/format.h>
#include <grpcpp/create_channel.h>

#include "bench/frame/cases.h"
#include "bench/frame/clock.h"
#include "grpc/health/v1/health.grpc.pb.h"
#include "pith/v1/summaries.grpc.pb.h"
#include "proto/json/printer.h"
#include "tests/end_to_end/harness/http.h"

namespace pith::bench {
namespace {

using Channel = std::shared_ptr<grpc::Channel>;
using Health = grpc::health::v1::Health::Stub;
using Summaries = v1::SummaryService::Stub;

template <class Stub, class Request, class Response>
double TimeCall(Stub& stub,
                grpc::Status (Stub::*method)(grpc::ClientContext*,
                                             const Request&, Response*),
                const Request& request) {
  const double begin = Seconds(CLOCK_MONOTONIC);
  grpc::ClientContext context;
  Response response;
  const grpc::Status status = (stub.*method)(&context, request, &response);
  if (!status.ok()) Exit(status.error_message());
  return Seconds(CLOCK_MONOTONIC) - begin;
}

double Median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void TimeUnary(const Channel& channel, const std::vector<Case>& cases) {
  Health health(channel);
  Summaries summaries(channel);
  std::vector<double> empty;
  std::vector<double> full;
  for (const Case& item : cases) {
    v1::SummarizeRequest request;
    request.set_text(item.sources.front().text);
    empty.push_back(TimeCall(health, &Health::Check, {}));
    full.push_back(TimeCall(summaries, &Summaries::Summarize, request));
  }
  fmt::print("{{\"empty\": {}, \"summarize\": {}}}\n", Median(empty),
             Median(full));
}

void TimeHttp(const std::string& address, const std::vector<Case>& cases) {
  testing::HttpClient client(address);
  simdjson::dom::parser parser;
  std::vector<double> seconds;
  for (const Case& item : cases) {
    client.Get("/healthz");  // As TimeUnary makes an empty call.
    const double begin = Seconds(CLOCK_MONOTONIC);
    std::string request = R"({"text":)";
    AppendJsonString(item.sources.front().text, request);
    const testing::HttpReply reply =
        client.Post("/v1/summarize", request += '}');
    if (parser.parse(reply.body)["summary"].error()) Exit(reply.body);
    seconds.push_back(Seconds(CLOCK_MONOTONIC) - begin);
  }
  fmt::print("{{\"summarize\": {}}}\n", Median(seconds));
}

void TimeBatches(const Channel& channel, pid_t daemon,
                 const std::vector<Case>& cases) {
  constexpr size_t kBatch = 64;
  std::vector<v1::BatchSummarizeRequest> batches;
  for (size_t i = 0; i < cases.size(); ++i) {
    if (i % kBatch == 0) batches.emplace_back();
    batches.back().add_requests()->set_text(cases[i].sources.front().text);
  }
  clockid_t processor = 0;
  if (clock_getcpuclockid(daemon, &processor) != 0) Exit("no such process");
  Summaries summaries(channel);
  TimeCall(summaries, &Summaries::Summarize, {});  // Connects.

  const double used = Seconds(processor);
  double wall = 0;
  for (const v1::BatchSummarizeRequest& batch : batches) {
    wall += TimeCall(summaries, &Summaries::BatchSummarize, batch);
  }
  fmt::print("{{\"wall\": {}, \"processor\": {}}}\n", wall / cases.size(),
             (Seconds(processor) - used) / cases.size());
}

}  // namespace
}  // namespace pith::bench

int main(int argc, char** argv) try {
  namespace bench = pith::bench;
  if (argc != 5)
    bench::Exit("Usage: bench_calls unary|batch|http ADDRESS PID CORPUS");
  // As in pith and pithd: Debian's Abseil has this debugging aid on.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  const auto channel = grpc::CreateCustomChannel(
      argv[2], grpc::InsecureChannelCredentials(), arguments);
  const auto cases = bench::OrExit(bench::ReadCases(argv[4]));
  if (std::string_view(argv[1]) == "unary") {
    bench::TimeUnary(channel, cases);
  } else if (std::string_view(argv[1]) == "http") {
    bench::TimeHttp(argv[2], cases);
  } else {
    bench::TimeBatches(channel, std::stoi(argv[3]), cases);
  }
} catch (const std::exception& error) {
  pith::bench::Exit(error.what());
}
