// Any request to any call that needs no store, through a real server. The first
// byte chooses the call. The rest is the request in Protocol Buffers' text
// format, which survives mutation well, or else its bytes on the wire.

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "compat/libraries.h"
#include "pith/v1/evaluation.pb.h"
#include "pith/v1/summaries.pb.h"
#include "server/grpc/server.h"
#include "server/services/calls/dispatcher.h"
#include "server/services/host.h"
#include "tests/end_to_end/harness/calls.h"

namespace pith::testing {
namespace {

template <class Request>
Reply Send(const Channel& channel, const char* rpc, const std::string& input) {
  Request request;
  const bool is_text =
      google::protobuf::TextFormat::ParseFromString(input, &request);
  return Invoke(channel, rpc, is_text ? request.SerializeAsString() : input);
}

// The server and its parts are never destroyed.
Channel StartServer() {
  compat::RedirectLibraryLogs([](std::string_view, bool) {});
  // Low limits keep calls short, and bring their checks within reach.
  // None of these calls makes a store, so it stays as absent as a new daemon's.
  static auto& host =
      *new Host({.db = "/nonexistent/pith.db",
                 .limits = {.text = {.max_sentences = 200, .max_nesting = 20},
                            .message_fields = 100,
                            .batch_items = 8,
                            .nmf_iterations = 1000}});
  static const GrpcServer* server =
      GrpcServer::Start({{{.host = "127.0.0.1"}}}, new Dispatcher(host))
          ->release();
  return Connect(server->addresses().front().ToString());
}

Reply Send(int choice, const std::string& input) {
  static const auto& channel = *new Channel(StartServer());
  switch (choice % 6) {
    case 0:
      return Send<v1::SummarizeRequest>(channel, kSummarize, input);
    case 1:
      return Send<v1::BatchSummarizeRequest>(channel, kBatchSummarize, input);
    case 2:
      return Send<v1::SplitRequest>(channel, kSplit, input);
    case 3:
      return Send<v1::BatchSplitRequest>(
          channel, "/pith.v1.SummaryService/BatchSplit", input);
    case 4:
      return Send<v1::ScorePairsRequest>(
          channel, "/pith.v1.EvaluationService/ScorePairs", input);
    default:
      return Send<v1::AverageScoresRequest>(
          channel, "/pith.v1.EvaluationService/AverageScores", input);
  }
}

}  // namespace
}  // namespace pith::testing

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return 0;
  const auto [code, message, bytes, details] =
      pith::testing::Send(data[0], {data + 1, data + size});
  if (code == grpc::OK || code == grpc::INVALID_ARGUMENT ||
      code == grpc::NOT_FOUND)
    return 0;
  std::fprintf(stderr, "status %d: %s\n", code, message.c_str());
  std::abort();
}
