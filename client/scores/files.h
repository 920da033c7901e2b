// Summaries that Pith did not write, from users' files.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "pith/v1/evaluation.pb.h"

namespace pith::client {

// Each file is one summary.
v1::Pair ReadPair(const std::string& candidate,
                  const std::vector<std::string>& references,
                  const std::string& encoding);

// Line n of each file makes the pair with the id n, unless it is blank in all.
// Fails before the first pair if the files differ in length.
void ForEachAlignedPair(
    const std::string& candidate, const std::vector<std::string>& references,
    const std::string& encoding,
    const std::function<void(int64_t line, v1::Pair)>& take);

// JSON Lines of `id` and `summary`.
v1::Predictions ReadPredictions(const std::string& path,
                                const std::string& encoding);

}  // namespace pith::client
