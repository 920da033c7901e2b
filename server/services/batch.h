// Calls that carry many requests, each of which may fail alone.
#pragma once

#include <string>
#include <utility>

#include <absl/status/status.h>
#include <fmt/core.h>

#include "server/services/calls/call.h"
#include "server/services/host.h"

namespace pith {

// Adds a result for each request: the `response` that `serve(request,
// response)` fills in, or the `error` that it returns.
template <class Requests, class Results, class Serve>
absl::Status ServeBatch(Call& call, const Requests& requests, Results& results,
                        Serve serve) {
  const size_t most = call.host().limits().batch_items;
  if (std::cmp_greater(requests.size(), most)) {
    return absl::InvalidArgumentError(
        fmt::format("the batch has {} requests, over the limit of {}; send "
                    "smaller batches, or raise pithd's --max-batch",
                    requests.size(), most));
  }
  for (const auto& request : requests) {
    auto& result = *results.add_results();
    const absl::Status status = serve(request, *result.mutable_response());
    if (call.Stopped()) return absl::CancelledError("the call was stopped");
    if (!status.ok()) {
      result.mutable_error()->set_code(status.raw_code());
      result.mutable_error()->set_message(std::string(status.message()));
    }
  }
  return absl::OkStatus();
}

}  // namespace pith
