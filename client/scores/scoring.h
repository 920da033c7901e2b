// The calls that score pairs, and that average their scores.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "client/json/answer_lines.h"
#include "client/rpc.h"
#include "pith/v1/evaluation.grpc.pb.h"

namespace pith::client {

v1::ScorePairsResponse Score(const Session& session,
                             const v1::RougeOptions& options,
                             Items<v1::Pair> pairs);

// Scores pairs in batches, and hands each result on in order, with its line.
class Batcher {
 public:
  using Take = std::function<void(int64_t line, const std::string& id,
                                  const v1::PairResult&)>;

  Batcher(const Session& session, const v1::RougeOptions& options, Take take)
      : session_(session), options_(options), take_(std::move(take)) {}

  void Add(int64_t line, v1::Pair pair);
  void Flush();

 private:
  const Session& session_;
  const v1::RougeOptions& options_;
  Take take_;
  Items<v1::Pair> pairs_;
  std::vector<std::pair<int64_t, std::string>> waiting_;
  size_t bytes_ = 0;
};

// Streams scores to the service that averages them.
class Mean {
 public:
  Mean(const Session& session, const v1::RougeOptions& options);

  void Add(const v1::PairScores& scores);

  // Ends the call. Fails if nothing was added.
  void Print();

 private:
  void Send();

  const Session& session_;
  ClientStream<v1::AverageScoresRequest, v1::AverageScoresResponse> stream_;
  v1::AverageScoresRequest request_;
  int64_t count_ = 0;
};

}  // namespace pith::client
