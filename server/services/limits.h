// What the services refuse. Each limit is set above real use, and has a flag of
// pithd.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "pith/limits.h"

namespace pith {

// "max_html" is set by "--max-html".
inline std::string FlagOf(std::string_view limit) {
  std::string flag = "--" + std::string(limit);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

struct Limits {
  // Of one request.
  TextLimits text = {.name_of = FlagOf};
  size_t message_bytes = 80 << 20;
  size_t message_fields = 2'000'000;  // An empty one still takes memory.
  size_t batch_items = 10'000;
  int nmf_rank = 256;
  int nmf_iterations = 10'000;
  size_t rouge_bytes = 1 << 20;  // Of a candidate, and of each reference.
  // For the quadratic metrics: the product of two texts' words may be its
  // square.
  size_t rouge_words = 25'000;

  // Of one corpus.
  size_t corpus_cases = 10'000'000;
  size_t corpus_bytes = size_t{64} << 30;
  size_t training_bytes = 64 << 20;  // Training samples a corpus past this.

  // Of all requests together.
  int workers = 0;  // Calls that compute at once. 0 is one for each core.
  int queue = 256;  // Calls that wait for a worker.
  size_t memory_bytes = 1 << 30;   // What calls and jobs may take.
  bool refuses_huge_calls = true;  // No flag: false without a daemon.
  int managing_calls = 64;         // Open calls that take no worker.
  int jobs = 2;  // Trainings and evaluations that run at once.
  int queued_jobs = 64;

  int http_connections = 1024;
  int transfer_seconds = 30;  // See TimeToTransfer.

  // The memory's two parts: for messages that arrive, wait or leave, and for
  // the calls and jobs at work. A call that needs more borrows from the first.
  size_t waiting_bytes() const { return memory_bytes / 4; }
  size_t working_bytes() const { return memory_bytes - waiting_bytes(); }
  // What a call may be estimated to need, if it has the daemon to itself.
  size_t lone_call_bytes() const {
    return refuses_huge_calls ? memory_bytes / 2 * 3 : SIZE_MAX;
  }
  // The share of the working part that jobs may take together.
  size_t job_bytes() const { return working_bytes() / 4 * 3; }

  // Calls that wait for jobs: one for each job, and some that only watch.
  int64_t waiting_calls() const {
    return int64_t{jobs} + queued_jobs + managing_calls;
  }

  // What a message may take to arrive or leave: a second more for each 64 KiB.
  std::chrono::seconds TimeToTransfer(size_t bytes) const {
    return std::chrono::seconds(transfer_seconds + (bytes >> 16));
  }
};

}  // namespace pith
