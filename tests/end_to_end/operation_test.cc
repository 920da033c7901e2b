// pithd as its operator sees it: start, stop, metrics and the log.

#include <filesystem>
#include <list>

#include <gmock/gmock.h>

#include "grpc/health/v1/health.pb.h"
#include "grpc/reflection/v1/reflection.pb.h"
#include "pith/v1/admin.pb.h"
#include "pith/v1/summaries.pb.h"
#include "tests/end_to_end/harness/calls.h"
#include "tests/end_to_end/harness/harness.h"
#include "tests/end_to_end/harness/prose.h"

namespace pith::testing {
namespace {

using grpc::health::v1::HealthCheckResponse;
using ::testing::HasSubstr;
using ::testing::Not;

void AwaitOpenCall(const Channel& channel) {
  Await("the call", [&] {
    return Invoke(channel, kGetStatus)
               .as<v1::GetStatusResponse>()
               .queued_calls() == 1;
  });
}

TEST(Operation, SigtermFailsHealthAndDropsNoOpenCall) {
  const Workspace work;
  Daemon daemon(work, {"--probe-listen=127.0.0.1:0", "--grace=600",
                       "--transfer-timeout=600"});
  const Channel channel = Connect(daemon.address());
  const Channel probes = Connect(daemon.LoggedAddress("probes"));
  const auto health = [&] {
    return Invoke(probes, kCheckHealth).as<HealthCheckResponse>().status();
  };
  EXPECT_EQ(health(), HealthCheckResponse::SERVING);
  EXPECT_EQ(Invoke(probes, kSummarize).code, grpc::UNIMPLEMENTED);

  // A watcher never leaves by itself, and must not hold up the end.
  OpenCall watcher(channel, "/grpc.health.v1.Health/Watch");
  watcher.Send("");
  std::string news;
  ASSERT_TRUE(watcher.Receive(news));
  OpenCall open(channel, kSummarize);
  AwaitOpenCall(channel);

  daemon.process().Signal(SIGTERM);
  ASSERT_TRUE(watcher.Receive(news));
  EXPECT_EQ(news, Encode<HealthCheckResponse>("status: NOT_SERVING"));
  Await("the probes to fail",
        [&] { return health() == HealthCheckResponse::NOT_SERVING; });
  Await("new calls to be refused",
        [&] { return Invoke(channel, kSummarize).code == grpc::UNAVAILABLE; });

  const std::string request = Encode<v1::SummarizeRequest>("text: 'Late.'");
  open.Send(request);
  EXPECT_EQ(open.Finish().as<v1::SummarizeResponse>().summary(), "Late.");
  Await("the end", [&] { return !daemon.process().Running(); });
  EXPECT_EQ(daemon.process().Wait().status, 0);
}

TEST(Operation, StuckCallDoesNotOutlastTheGrace) {
  const Workspace work;
  Daemon daemon(work, {"--grace=0"});
  const Channel channel = Connect(daemon.address());
  OpenCall stuck(channel, kSummarize);
  AwaitOpenCall(channel);
  EXPECT_EQ(daemon.Stop().status, 0);
  EXPECT_NE(stuck.Finish().code, grpc::OK);
}

TEST(Operation, ReflectionCannotTakeEveryThread) {
  const Workspace work;
  const Daemon daemon(work, {"--max-queue=0"});
  const Channel channel = Connect(daemon.address());
  std::list<OpenCall> idle;
  for (int i = 0; i < 500; ++i) {
    idle.emplace_back(
        channel,
        "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo");
  }
  Await("a summary",
        [&] { return Invoke(channel, kSummarize).code == grpc::OK; });
}

TEST(Operation, ReflectionDescribesEachServiceInBothVersions) {
  using grpc::reflection::v1::ServerReflectionRequest;
  using grpc::reflection::v1::ServerReflectionResponse;
  const Workspace work;
  const Daemon daemon(work);
  const Channel channel = Connect(daemon.address());
  for (const std::string version : {"v1", "v1alpha"}) {
    const std::string rpc = "/grpc.reflection." + version +
                            ".ServerReflection/ServerReflectionInfo";
    const auto ask = [&](const std::string& request) {
      return Invoke(channel, rpc.c_str(),
                    Encode<ServerReflectionRequest>(request))
          .as<ServerReflectionResponse>();
    };
    const auto list = ask("list_services: ''").list_services_response();
    EXPECT_EQ(list.service_size(), 8);
    for (const auto& service : list.service()) {
      EXPECT_TRUE(ask("file_containing_symbol: '" + service.name() + "'")
                      .has_file_descriptor_response())
          << service.name();
    }
    EXPECT_EQ(ask("file_by_filename: 'absent'").error_response().error_code(),
              grpc::NOT_FOUND);
  }
}

TEST(Operation, FrozenDaemonDoesNotHangTheCommand) {
  const Workspace work;
  Daemon daemon(work, {"--workers=1"});
  work.Write("long.txt", Prose(1'000'000));
  Process command(
      work, {"pith", "summarize", "long.txt", "--server", daemon.address(),
             "--method", "nmf:rank=256,iterations=10000,tolerance=0"});
  const Channel channel = Connect(daemon.address());
  Await("the call", [&] {
    return Invoke(channel, kGetStatus)
               .as<v1::GetStatusResponse>()
               .busy_workers() == 1;
  });
  daemon.process().Signal(SIGSTOP);
  Await("the command to give up", [&] { return !command.Running(); });
  EXPECT_REFUSED(command.Wait(), 1, "cannot reach pithd");
}

TEST(Operation, TwoDaemonsDoNotShareAPort) {
  const Workspace work;
  const Daemon daemon(work);
  EXPECT_REFUSED(work.Run({"pithd", "--listen", daemon.address()}), 1,
                 "in use");
}

TEST(Operation, WrongFlagGetsOneLine) {
  const Workspace work;
  EXPECT_REFUSED(work.Run({"pithd", "--listen=7484"}), 2, "HOST:PORT");
  EXPECT_REFUSED(work.Run({"pithd", "--max-text=lots"}), 2, "--max-text");
  EXPECT_REFUSED(work.Run({"pithd", "--max-jobs=0"}), 2, "--max-jobs");
  EXPECT_REFUSED(work.Run({"pithd", "--models=.", "--db=a"}), 2, "--models");
  // As a script's unset variable gives them.
  for (const char* flag : {"--db", "--models", "--tokens"}) {
    EXPECT_REFUSED(work.Run({"pithd", flag, ""}), 2, "it is empty");
  }
}

TEST(Operation, SummariesAndStatusCreateNoStore) {
  const Workspace work;
  const Daemon daemon(work, {"--db=pith.db"});
  const Channel channel = Connect(daemon.address());
  EXPECT_EQ(Invoke(channel, kSummarize).code, grpc::OK);
  EXPECT_EQ(
      Invoke(channel, kGetStatus).as<v1::GetStatusResponse>().store().error(),
      "");
  EXPECT_FALSE(std::filesystem::exists(work.Path("pith.db")));
}

TEST(Operation, MetricsCountByMethodAndModelAndTheLogHoldsNoText) {
  const Workspace work;
  Daemon daemon(work, {"--metrics-listen=127.0.0.1:0", "--log-level=debug",
                       "--workers=3"});
  const Channel channel = Connect(daemon.address());
  const std::string item =
      "requests { text: 'Secret plans.' model: 'classic' }";
  Invoke(channel, kBatchSummarize,
         Encode<v1::BatchSummarizeRequest>(item + item));
  Invoke(channel, kSummarize, Encode<v1::SummarizeRequest>("method: 'Secret'"));
  Invoke(channel, kSummarize, "\x0A\x07Secret\xFF");

  const std::string metrics = daemon.Metrics();
  EXPECT_THAT(
      metrics,
      HasSubstr(
          "pith_summaries_total{method=\"hmm\",model=\"classic@1\"} 2\n"));
  EXPECT_THAT(metrics,
              HasSubstr("pith_calls_total{code=\"INVALID_ARGUMENT\",rpc=\"pith."
                        "v1.SummaryService.Summarize\"} 2\n"));
  EXPECT_THAT(metrics, HasSubstr("pith_workers 3\n"));

  const std::string log = daemon.Stop().err;
  EXPECT_THAT(metrics + log, Not(HasSubstr("Secret")));
  EXPECT_EQ(std::ranges::count(
                JsonLines(log), "call",
                [](const Json& line) { return line["event"].string(); }),
            3);
}

}  // namespace
}  // namespace pith::testing
