// The daemon under load, with its default limits. These measure time, so they
// need a quiet machine.

#include <algorithm>
#include <atomic>
#include <cmath>
#include <functional>
#include <future>
#include <random>
#include <thread>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "pith/v1/admin.pb.h"
#include "pith/v1/evaluation.pb.h"
#include "pith/v1/summaries.pb.h"
#include "tests/end_to_end/harness/calls.h"
#include "tests/end_to_end/harness/prose.h"
#include "tests/long/daemon/usage.h"

namespace pith::testing {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr int kDefaultQueue = 256;

std::string Request(size_t bytes, unsigned seed = 1) {
  v1::SummarizeRequest request;
  request.set_text(Prose(bytes, seed));
  return request.SerializeAsString();
}

v1::GetStatusResponse StatusOf(const Channel& channel) {
  return Invoke(channel, kGetStatus).as<v1::GetStatusResponse>();
}

void ImportCorpus(const Workspace& work, const Daemon& daemon, int cases) {
  std::string lines;
  for (int i = 1; i <= cases; ++i) {
    std::string text = Prose(4000, i);
    std::ranges::replace(text, '\n', ' ');
    lines += fmt::format(R"({{"id": "{}", "text": "{}", "references": ["{}"]}})"
                         "\n",
                         i, text, text.substr(500, 300));
  }
  daemon.Pith({"corpus", "import", "made-up", work.Write("cases.jsonl", lines)})
      .ok();
}

// The pause after so many refusals in a row, less one. `chance` is in [0, 1).
using Backoff = Milliseconds (*)(int refusals, double chance);

// That of gRPC's connection backoff protocol.
Milliseconds Standard(int refusals, double chance) {
  return std::min<Milliseconds>(1s * std::pow(1.6, refusals), 120s) *
         (0.8 + 0.4 * chance);
}

// Up to 1 s at first, doubling to 8 s.
Milliseconds Impatient(int refusals, double chance) {
  return 1s * (1 << std::min(refusals, 3)) * chance;
}

// Callers, each with its own connection, that send 1 MB documents without pause
// and back off when refused.
class Crowd {
 public:
  Crowd(const Daemon& daemon, int size, Backoff backoff = Standard)
      : backoff_(backoff) {
    for (unsigned seed = 1; seed <= 16; ++seed)
      requests_.push_back(Request(1'000'000, seed));
    for (int i = 1; i <= size; ++i) {
      callers_.emplace_back(
          [this, i, channel = Connect(daemon.address())] { Run(channel, i); });
    }
  }
  ~Crowd() { stop_.set_value(); }

  std::atomic<int> served = 0;
  std::atomic<int> refused = 0;
  std::atomic<int> failed = 0;

 private:
  void Run(const Channel& channel, int seed) {
    std::mt19937 random(seed);
    int refusals = 0;
    for (Milliseconds pause{};
         stopped_.wait_for(pause) == std::future_status::timeout;) {
      const Reply reply =
          Invoke(channel, kSummarize, requests_[random() % requests_.size()]);
      if (reply.code == grpc::OK) {
        ++served;
        refusals = 0;
        pause = {};
        continue;
      }
      ++(reply.code == grpc::RESOURCE_EXHAUSTED ? refused : failed);
      pause = backoff_(refusals++, std::uniform_real_distribution()(random));
    }
  }

  std::vector<std::string> requests_;
  const Backoff backoff_;
  std::promise<void> stop_;
  const std::shared_future<void> stopped_ = stop_.get_future();
  std::vector<std::jthread> callers_;
};

// Calls served a second, after a warm-up. Calls `watch` once a second.
double Throughput(const Crowd& crowd, int seconds,
                  const std::function<void()>& watch) {
  std::this_thread::sleep_for(10s);
  const int before = crowd.served;
  const Clock::time_point start = Clock::now();
  for (int second = 1; second <= seconds; ++second) {
    std::this_thread::sleep_until(start + second * 1s);
    watch();
  }
  return (crowd.served - before) * 1000 /
         Milliseconds(Clock::now() - start).count();
}

// The throughput under ten times the callers that the daemon holds. Checks
// health and memory meanwhile.
double CrowdedThroughput(const Daemon& daemon, int workers, Backoff backoff) {
  const Channel channel = Connect(daemon.address());
  const int callers = 10 * (workers + kDefaultQueue);
  const Crowd crowd(daemon, callers, backoff);
  std::vector<double> memory;
  Milliseconds slowest_health{};
  const double overloaded = Throughput(crowd, 60, [&] {
    const Clock::time_point start = Clock::now();
    EXPECT_EQ(Invoke(channel, kCheckHealth, "", {.timeout = 1s}).code,
              grpc::OK);
    slowest_health =
        std::max<Milliseconds>(slowest_health, Clock::now() - start);
    memory.push_back(Mebibytes(daemon, "VmRSS"));
  });
  const double early = *std::max_element(memory.begin(), memory.begin() + 20);
  const double late = *std::max_element(memory.end() - 20, memory.end());
  fmt::print(
      "{} callers: {:.1f} calls/s; {} refusals; slowest health "
      "check {:.0f} ms; {:.0f} MiB early, {:.0f} MiB late\n",
      callers, overloaded, crowd.refused.load(), slowest_health.count(), early,
      late);
  EXPECT_GT(crowd.refused, 0);
  EXPECT_EQ(crowd.failed, 0);
  EXPECT_LE(late, 1.1 * early);
  return overloaded;
}

// The share of its throughput that the daemon keeps. A machine's speed drifts,
// so the usual throughput is the mean of that before and that after.
double Overload(Backoff backoff) {
  const Workspace work;
  const Daemon daemon(work);
  const int workers = StatusOf(Connect(daemon.address())).workers();
  const auto usual = [&] {
    return Throughput(Crowd(daemon, 2 * workers), 20, [] {});
  };
  const double before = usual();
  const double crowded = CrowdedThroughput(daemon, workers, backoff);
  const double after = usual();
  const double share = 2 * crowded / (before + after);
  fmt::print("That is {:.0f}% of {:.1f} calls/s before and {:.1f} after\n",
             100 * share, before, after);
  return share;
}

// The callers share the daemon's cores here, and a refusal costs time at both
// its ends. So the floors are lower than a daemon alone would need.
TEST(Load, OverloadKeepsThroughputHealthAndMemory) {
  EXPECT_GE(Overload(Standard), 0.7);
}

TEST(Load, OverloadByImpatientCallersKeepsHalfTheThroughput) {
  EXPECT_GE(Overload(Impatient), 0.5);
}

TEST(Load, EvaluationDoesNotStarveSummaries) {
  const Workspace work;
  const Daemon daemon(work);
  const Channel channel = Connect(daemon.address());
  ImportCorpus(work, daemon, 10'000);
  daemon
      .Pith({"evaluate", "--corpus=made-up", "--detach", "--system", "lexrank",
             "oracle", "nmf:rank=30,iterations=2000,tolerance=0"})
      .ok();
  Await("the evaluation",
        [&] { return StatusOf(channel).running_jobs() == 1; });

  std::vector<double> latencies;
  for (unsigned seed = 1; seed <= 5000; ++seed) {
    const std::string request = Request(4000, seed);
    std::this_thread::sleep_for(1ms);
    const Clock::time_point start = Clock::now();
    ASSERT_EQ(Invoke(channel, kSummarize, request).code, grpc::OK);
    latencies.push_back(Milliseconds(Clock::now() - start).count());
  }
  ASSERT_EQ(StatusOf(channel).running_jobs(), 1) << "it ended too soon";
  std::ranges::sort(latencies);
  const double p99 = latencies[latencies.size() * 99 / 100];
  fmt::print(
      "Summarize beside an evaluation: median {:.2f} ms, 99th percentile "
      "{:.2f} ms\n",
      latencies[latencies.size() / 2], p99);
  EXPECT_LT(p99, 10);
}

TEST(Load, MillionMixedCallsLeakNothing) {
  const Workspace work;
  const Daemon daemon(work, {"--metrics-listen=127.0.0.1:0"});
  ImportCorpus(work, daemon, 10);
  const auto summarize = [](const std::string& fields) {
    return Encode<v1::SummarizeRequest>(
        "text: 'Rain fell all night. The river rose. Roads were closed.' " +
        fields);
  };
  const struct {
    const char* rpc;
    std::string request;
    grpc::StatusCode code = grpc::OK;
  } mix[] = {
      {kSummarize, Request(2000)},
      {kSummarize, summarize("method: 'nmf' explain: true")},
      {kSummarize, summarize("format: FORMAT_HTML language: 'de'")},
      {kSummarize, summarize("model: 'absent'"), grpc::NOT_FOUND},
      {kSummarize, "\x0A\x01\xFF", grpc::INVALID_ARGUMENT},
      {kBatchSummarize,
       Encode<v1::BatchSummarizeRequest>(
           "requests { text: 'One.' } requests { method: 'x' }")},
      {kSplit, Encode<v1::SplitRequest>("text: 'One ran. Two ran.'")},
      {"/pith.v1.EvaluationService/ScorePairs",
       Encode<v1::ScorePairsRequest>(
           "pairs { candidate: 'a b' references: 'a c' }")},
      {kGetStatus},
      {kCheckHealth},
  };
  // Of each hundred calls, one is on a new connection and one is abandoned.
  const auto call = [&](int calls) {
    Channel channel;
    for (int i = 0; i < calls; ++i) {
      if (i % 100 == 0) channel = Connect(daemon.address());
      if (i % 100 == 50) OpenCall(channel, kSummarize).Cancel();
      const auto& [rpc, request, code] = mix[i % std::size(mix)];
      ASSERT_EQ(Invoke(channel, rpc, request).code, code) << rpc;
    }
  };
  const auto memory_after = [&](int calls) {
    std::vector<std::jthread> callers(4);
    for (std::jthread& caller : callers) caller = std::jthread(call, calls / 4);
    callers.clear();
    return HeapMebibytes(daemon);
  };
  const double warm = memory_after(100'000);
  const double after = memory_after(1'000'000);
  const double resident = Mebibytes(daemon, "VmRSS");
  fmt::print(
      "Heap: {:.2f} MiB once warm, {:.2f} MiB a million calls later; {:.0f} "
      "MiB resident\n",
      warm, after, resident);
  // The least that can leak, 8 bytes, in one kind of call would be 0.76 MiB.
  EXPECT_LT(after - warm, 0.7);
  EXPECT_LT(resident, 100);
  const v1::GetStatusResponse status = StatusOf(Connect(daemon.address()));
  EXPECT_EQ(status.busy_workers() + status.queued_calls(), 0);
}

}  // namespace
}  // namespace pith::testing
