#include "client/scores/scoring.h"

#include <fmt/format.h>

#include "client/rpc.h"
#include "client/scores/tables.h"
#include "client/terminal/output.h"

namespace pith::client {
namespace {

using Stub = v1::EvaluationService::Stub;

constexpr int kBatchPairs = 1000;
constexpr size_t kBatchBytes = 1 << 20;

}  // namespace

v1::ScorePairsResponse Score(const Session& session,
                             const v1::RougeOptions& options,
                             Items<v1::Pair> pairs) {
  v1::ScorePairsRequest request;
  *request.mutable_options() = options;
  *request.mutable_pairs() = std::move(pairs);
  return CallPatiently(session, &Stub::ScorePairs, request);
}

void Batcher::Add(int64_t line, v1::Pair pair) {
  bytes_ += pair.ByteSizeLong();
  waiting_.emplace_back(line, pair.id());
  pairs_.Add(std::move(pair));
  if (pairs_.size() == kBatchPairs || bytes_ >= kBatchBytes) Flush();
}

void Batcher::Flush() {
  if (pairs_.empty()) return;
  const auto response = Score(session_, options_, std::exchange(pairs_, {}));
  for (int i = 0; const auto& [line, id] : std::exchange(waiting_, {})) {
    take_(line, id, response.results().at(i++));
  }
  bytes_ = 0;
}

Mean::Mean(const Session& session, const v1::RougeOptions& options)
    : session_(session), stream_(session, &Stub::AverageScores) {
  *request_.mutable_options() = options;
}

void Mean::Add(const v1::PairScores& scores) {
  *request_.add_pairs()->mutable_metrics() = scores.metrics();
  ++count_;
  if (request_.pairs_size() == kBatchPairs) Send();
}

void Mean::Print() {
  if (count_ == 0) throw Failure("there is no pair to take the mean of");
  Send();
  const v1::AverageScoresResponse response = stream_.Finish();
  if (session_.json()) return PrintJson(response);
  PrintText(
      fmt::format("The mean of {} pair{}\n\n", count_, count_ == 1 ? "" : "s"));
  PrintTable(MeanTable(response));
}

void Mean::Send() {
  stream_.Write(request_);
  request_.Clear();
}

}  // namespace pith::client
