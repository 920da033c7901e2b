// Jobs, crowds and imports at once, in a daemon with the default --max-memory.

#include <algorithm>
#include <atomic>
#include <list>
#include <thread>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "pith/v1/summaries.pb.h"
#include "tests/end_to_end/harness/calls.h"
#include "tests/end_to_end/harness/http.h"
#include "tests/end_to_end/harness/prose.h"
#include "tests/long/daemon/usage.h"

namespace pith::testing {
namespace {

using namespace std::chrono_literals;

std::string OneLine(size_t bytes, unsigned seed) {
  std::string text = Prose(bytes, seed);
  std::ranges::replace(text, '\n', ' ');
  return text;
}

std::string Cases(int count) {
  std::string lines;
  for (int i = 1; i <= count; ++i) {
    const std::string text = OneLine(4096, i);
    lines += fmt::format(R"({{"text": "{}", "summary": "{}"}})"
                         "\n",
                         text, text.substr(500, 300));
  }
  return lines;
}

// Callers on both transports that send a text of this size again and again.
class Crowd {
 public:
  Crowd(const Daemon& daemon, int size, size_t bytes) {
    v1::SummarizeRequest request;
    request.set_text(OneLine(bytes, 1));
    encoded_ = request.SerializeAsString();
    const std::string json = fmt::format(R"({{"text": "{}"}})", request.text());
    posted_ = HttpHead("POST", "/v1/summarize", json.size()) + json;
    for (int i = 0; i < size; ++i) {
      callers_.emplace_back([this, &daemon, i](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
          served += i % 2 == 0 ? OverGrpc(daemon) : OverHttp(daemon);
          std::this_thread::sleep_for(2s + i * 50ms);
        }
      });
    }
  }
  ~Crowd() {
    for (std::jthread& caller : callers_) caller.request_stop();
  }

  std::atomic<int> served = 0;

 private:
  bool OverGrpc(const Daemon& daemon) const {
    const Reply reply = Invoke(Connect(daemon.address()), kSummarize, encoded_);
    EXPECT_TRUE(reply.code == grpc::OK || !reply.details.empty())
        << reply.message;
    return reply.code == grpc::OK;
  }

  bool OverHttp(const Daemon& daemon) const {
    HttpClient client(daemon.LoggedAddress("http"));
    client.Send(posted_);
    const HttpReply reply = client.Receive();
    EXPECT_THAT(reply.status, ::testing::AnyOf(200, 429)) << reply.body;
    return reply.status == 200;
  }

  std::string encoded_;
  std::string posted_;
  std::vector<std::jthread> callers_;
};

TEST(Load, TrainingsBesideLargeRequestsKeepToTheMemoryLimitAndLoseNoImport) {
  const Workspace work;
  const Daemon daemon(work, {"--http=127.0.0.1:0"});
  work.Write("few.jsonl", Cases(500));
  daemon
      .Pith({"corpus", "import", "all", work.Write("all.jsonl", Cases(16'384))})
      .ok();
  std::list<Process> imports;
  for (int i = 0; i < 5; ++i) {
    imports.emplace_back(
        work,
        Arguments{
            "bash", "-c",
            R"(for _ in 1 2 3 4; do cat few.jsonl; sleep 10; done | pith corpus import "$0" - --server "$1")",
            fmt::format("slow{}", i), daemon.address()});
  }
  for (const char* name : {"a", "b"}) {
    daemon.Pith({"train", name, "--corpus=all", "--detach"}).ok();
  }

  // The largest come first: once smaller ones fill the queue, few of them fit.
  const Crowd largest(daemon, 16, 60'000'000);
  Await("a request of 60 MB", [&] { return largest.served > 0; });
  EXPECT_EQ(daemon.Pith({"status", "--json"}).json()["running_jobs"].number(),
            2);
  const Crowd large(daemon, 48, 10'000'000);
  for (Process& import : imports) EXPECT_EQ(import.Wait().err, "");
  const double peak = Mebibytes(daemon, "VmHWM");
  fmt::print(
      "Two trainings and 64 callers: {:.0f} MiB; {} requests of 10 MB "
      "and {} of 60 MB served\n",
      peak, large.served.load(), largest.served.load());
  EXPECT_LE(peak, kMostMebibytes);
  EXPECT_GT(large.served, 0);
  EXPECT_THAT(daemon.Pith({"corpus", "show", "slow4"}).ok(),
              ::testing::HasSubstr("2000"));
}

}  // namespace
}  // namespace pith::testing
