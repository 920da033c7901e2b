// What a request will take of the memory, told before its work begins.
//
// The size of a text says little: prose takes 9 times its size, a list of
// two-word sentences 27 times, and the explanation of that list 100 times. So
// this counts words and sentences in a sample of the text. The long test
// worst-inputs holds the estimate against what the daemon then takes.
#pragma once

#include <algorithm>

#include "pith/limits.h"
#include "pith/v1/summaries.pb.h"
#include "server/services/calls/call.h"

namespace pith {

MemoryNeed NeedOf(const v1::SummarizeRequest& request,
                  const TextLimits& limits);
MemoryNeed NeedOf(const v1::SplitRequest& request, const TextLimits& limits);

// A batch works on one request at a time, but holds them all.
template <class Requests>
MemoryNeed NeedOfBatch(const Requests& requests, const TextLimits& limits) {
  MemoryNeed batch;
  for (const auto& request : requests) {
    const MemoryNeed need = NeedOf(request, limits);
    batch.request += need.request;
    batch.work = std::max(batch.work, need.work);
    batch.response += need.response;
  }
  return batch;
}

}  // namespace pith
