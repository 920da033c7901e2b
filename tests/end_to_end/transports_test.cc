// What must hold on gRPC and on HTTP alike: access, overload and the log.

#include <unistd.h>

#include <filesystem>

#include <gmock/gmock.h>
#include <google/protobuf/util/json_util.h>

#include "pith/v1/admin.pb.h"
#include "pith/v1/summaries.pb.h"
#include "tests/end_to_end/harness/calls.h"
#include "tests/end_to_end/harness/certificates.h"
#include "tests/end_to_end/harness/harness.h"
#include "tests/end_to_end/harness/http.h"
#include "tests/end_to_end/harness/prose.h"

namespace pith::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

const std::string kReader = "reader-0123456789abcdef";
const std::string kManager = "manager-0123456789abcdef";

struct Answer {
  int code;
  std::string message;
  bool worth_retrying;
};

Answer AnswerOf(const Reply& reply) {
  return {reply.code, reply.message,
          reply.details.contains("google.rpc.RetryInfo")};
}

Answer AnswerOf(const HttpReply& reply) {
  if (reply.status == 0) return {grpc::UNAVAILABLE};
  if (reply.status == 200) return {grpc::OK};
  return {static_cast<int>(reply.json()["code"].number()),
          reply.json()["message"].string(), reply.head.contains("Retry-After")};
}

// One connection, on either transport.
class Client {
 public:
  Client(bool http, const Daemon& daemon, const HttpTls& tls) {
    if (http) {
      http_.emplace(daemon.LoggedAddress("http"), tls);
    } else if (tls.trusted.empty()) {
      grpc_ = Connect(daemon.address());
    } else {
      const auto read = [](auto& path) {
        return path.empty() ? "" : ReadFile(path);
      };
      grpc_ = Connect(daemon.address(),
                      grpc::SslCredentials({read(tls.trusted), read(tls.key),
                                            read(tls.certificate)}));
    }
  }

  Answer Status(const std::string& token = "") {
    return http_ ? AnswerOf(http_->Post("/v1/get-status", "", Header(token)))
                 : AnswerOf(Invoke(grpc_, kGetStatus, "", {.token = token}));
  }

  // A summary in three steps, of which the first tells the daemon of the call.
  void Open(const v1::SummarizeRequest& request,
            const std::string& token = "") {
    if (!http_) {
      request_ = request.SerializeAsString();
      call_.emplace(grpc_, kSummarize, CallOptions{.token = token});
      return;
    }
    request_.clear();
    ASSERT_TRUE(
        google::protobuf::util::MessageToJsonString(request, &request_).ok());
    http_->Send(
        HttpHead("POST", "/v1/summarize", request_.size(), Header(token)));
  }
  void Send() { http_ ? http_->Send(request_) : call_->Send(request_); }
  Answer Finish() {
    return http_ ? AnswerOf(http_->Receive()) : AnswerOf(call_->Finish());
  }

  Answer Summarize(const v1::SummarizeRequest& request = {},
                   const std::string& token = "") {
    Open(request, token);
    Send();
    return Finish();
  }

 private:
  static std::string Header(const std::string& token) {
    return token.empty() ? "" : "Authorization: Bearer " + token + "\r\n";
  }

  std::optional<HttpClient> http_;
  Channel grpc_;
  std::string request_;
  std::optional<OpenCall> call_;
};

v1::SummarizeRequest Text(size_t bytes, const char* method = "") {
  v1::SummarizeRequest request;
  request.set_text(Prose(bytes));
  request.set_method(method);
  return request;
}

class Transport : public ::testing::TestWithParam<std::string> {
 protected:
  void Start(const Arguments& flags = {}) {
    daemon_.emplace(work_, flags + Arguments{"--http=127.0.0.1:0"});
  }
  Client NewClient(const HttpTls& tls = {}) const {
    return {GetParam() == "http", *daemon_, tls};
  }
  void AwaitLoad(int busy, int queued) const {
    const Channel channel = Connect(daemon_->address());
    Await("the load", [&] {
      const auto load = Invoke(channel, kGetStatus).as<v1::GetStatusResponse>();
      return load.busy_workers() == busy && load.queued_calls() == queued;
    });
  }
  HttpTls As(const std::string& name) const {
    return {work_.Path("server.pem"), work_.Path(name + ".pem"),
            work_.Path(name + ".key")};
  }

  Workspace work_;
  std::optional<Daemon> daemon_;
};

INSTANTIATE_TEST_SUITE_P(On, Transport, ::testing::Values("grpc", "http"),
                         [](const auto& test) { return test.param; });

TEST_P(Transport, AnotherUserMaySummarizeAndNoMore) {
  Start();
  EXPECT_EQ(NewClient().Status().code, grpc::OK);
  if (geteuid() != 0) GTEST_SKIP() << "only root can become another user";
  const auto as_another = [&](const std::string& command,
                              const std::string& path) {
    // By its descriptor, since that user may not enter the build folder.
    const std::string program =
        GetParam() == "grpc"
            ? "/dev/fd/3 --server " + daemon_->address() + " " + command
            : "curl -q -s --noproxy '*' --fail-with-body -d {} " +
                  daemon_->LoggedAddress("http") + path;
    return work_.Run({"bash", "-c",
                      "setpriv --reuid 7484 --regid 7484 --clear-groups " +
                          program + R"sh( 2>&1 3<"$(command -v pith)")sh"});
  };
  EXPECT_EQ(as_another("summarize", "/v1/summarize").status, 0);
  EXPECT_THAT(as_another("corpus list", "/v1/list-corpora").out,
              HasSubstr("only pithd's own user"));
}

TEST_P(Transport, TokenDecidesTheRoleUntilItIsRevoked) {
  work_.Write("tokens", "summarize " + kReader + "\nmanage " + kManager);
  Start({"--tokens=tokens"});
  EXPECT_EQ(NewClient().Summarize().code, grpc::UNAUTHENTICATED);
  EXPECT_EQ(NewClient().Status(kManager + "0").code, grpc::UNAUTHENTICATED);
  Client client = NewClient();
  EXPECT_EQ(client.Summarize({}, kReader).code, grpc::OK);
  EXPECT_EQ(client.Status(kReader).code, grpc::PERMISSION_DENIED);
  EXPECT_EQ(client.Status(kManager).code, grpc::OK);

  work_.Write("tokens", "manage " + kReader + " Kim");
  daemon_->Reload();
  EXPECT_EQ(client.Status(kManager).code, grpc::UNAUTHENTICATED);
}

TEST_P(Transport, RemovedAuthorityLosesItsOpenConnections) {
  for (const char* name : {"server", "kept", "removed", "stranger"}) {
    MakeCertificate(work_, name);
  }
  work_.Write("ca", work_.Read("kept.pem") + work_.Read("removed.pem"));
  Start(
      {"--tls-cert=server.pem", "--tls-key=server.key", "--tls-client-ca=ca"});
  Client kept = NewClient(As("kept"));
  Client removed = NewClient(As("removed"));
  EXPECT_EQ(kept.Status().code, grpc::OK);
  EXPECT_EQ(removed.Status().code, grpc::OK);
  EXPECT_EQ(NewClient(As("stranger")).Status().code, grpc::UNAVAILABLE);
  EXPECT_EQ(NewClient({work_.Path("server.pem")}).Status().code,
            grpc::UNAVAILABLE);
  EXPECT_EQ(NewClient().Status().code, grpc::UNAVAILABLE);

  work_.Write("ca", work_.Read("kept.pem"));
  work_.Write("server.key", "A slip elsewhere must not delay it.");
  daemon_->Reload();
  EXPECT_EQ(kept.Status().code, grpc::OK);
  EXPECT_EQ(removed.Status().code, grpc::UNAUTHENTICATED);
  EXPECT_EQ(NewClient(As("removed")).Status().code, grpc::UNAVAILABLE);

  std::filesystem::remove(work_.Path("ca"));
  daemon_->Reload();
  EXPECT_EQ(kept.Status().code, grpc::UNAUTHENTICATED);
  EXPECT_NE(NewClient(As("kept")).Status().code, grpc::OK);
}

TEST_P(Transport, ExpiredCertificateDoesNotReplaceAGoodOne) {
  MakeCertificate(work_, "server");
  work_.Write("cert", work_.Read("server.pem"));
  const Arguments tls = {"--tls-cert=cert", "--tls-key=server.key"};
  Start(tls);
  ExpireCertificate(work_, "server", "cert");
  daemon_->Reload();
  EXPECT_THAT(daemon_->process().err(), HasSubstr("it has expired"));
  EXPECT_EQ(NewClient({work_.Path("server.pem")}).Status().code, grpc::OK);
  EXPECT_REFUSED(work_.Run(Arguments{"pithd", "--listen=127.0.0.1:0"} + tls), 2,
                 "expired");
}

TEST_P(Transport, FullQueueRefusesAtOnceAndALostCallerFreesItsWorker) {
  Start({"--workers=1", "--max-queue=1"});
  Client queued = NewClient();
  {
    Client working = NewClient();
    working.Open(Text(1'000'000, "nmf:rank=256,iterations=10000,tolerance=0"));
    working.Send();
    AwaitLoad(1, 0);
    queued.Open({});
    queued.Send();
    AwaitLoad(1, 1);

    const Answer refusal = NewClient().Summarize();
    EXPECT_EQ(refusal.code, grpc::RESOURCE_EXHAUSTED);
    EXPECT_THAT(refusal.message, HasSubstr("--max-queue"));
    EXPECT_TRUE(refusal.worth_retrying);
    EXPECT_EQ(NewClient().Status().code, grpc::OK);
  }
  EXPECT_EQ(queued.Finish().code, grpc::OK);
}

TEST_P(Transport, SlowSendersDoNotFillTheQueue) {
  Start({"--workers=1", "--max-queue=0", "--transfer-timeout=600"});
  Client slow = NewClient();
  slow.Open({});
  AwaitLoad(0, 1);
  Await("a summary", [&] { return NewClient().Summarize().code == grpc::OK; });
  slow.Send();
  EXPECT_EQ(slow.Finish().code, grpc::OK);
}

TEST_P(Transport, RequestThatNeverComesIsGivenUp) {
  Start({"--transfer-timeout=1"});
  Client slow = NewClient();
  slow.Open({});
  const Answer answer = slow.Finish();
  EXPECT_EQ(answer.code, grpc::DEADLINE_EXCEEDED);
  EXPECT_THAT(answer.message, HasSubstr("--transfer-timeout"));
}

TEST_P(Transport, LimitsNameTheirFlagsAndAreNotWorthRetrying) {
  Start({"--max-message=10kB", "--max-message-fields=20"});
  const Answer large = NewClient().Summarize(Text(3'000'000));
  EXPECT_EQ(large.code, grpc::INVALID_ARGUMENT);
  EXPECT_THAT(large.message, HasSubstr("--max-message"));
  EXPECT_FALSE(large.worth_retrying);

  v1::SummarizeRequest many;
  for (int i = 0; i < 21; ++i) many.add_documents();
  EXPECT_THAT(NewClient().Summarize(many).message,
              HasSubstr("--max-message-fields"));
}

TEST_P(Transport, WhatARequestHoldsAndAsksForDecidesItsMemory) {
  Start({"--max-memory=32MiB"});
  EXPECT_EQ(NewClient().Summarize(Text(1'000'000)).code, grpc::OK);

  v1::SummarizeRequest list;
  while (list.text().size() < 400'000) *list.mutable_text() += "We go. ";
  EXPECT_EQ(NewClient().Summarize(list).code, grpc::OK);
  list.set_explain(true);
  const Answer explained = NewClient().Summarize(list);
  EXPECT_EQ(explained.code, grpc::INVALID_ARGUMENT);
  EXPECT_THAT(explained.message, HasSubstr("--max-memory"));

  // Each sentence of the answer would repeat the id.
  v1::SummarizeRequest small;
  small.mutable_budget()->set_ratio(1);
  small.add_documents()->set_text(Prose(100'000));
  small.mutable_documents(0)->set_id(std::string(100'000, 'i'));
  EXPECT_THAT(NewClient().Summarize(small).message, HasSubstr("--max-memory"));
}

TEST_P(Transport, CallsAreCountedAndLoggedWithoutTheirText) {
  Start({"--metrics-listen=127.0.0.1:0", "--log-level=debug"});
  EXPECT_EQ(NewClient().Summarize(Text(500)).code, grpc::OK);
  EXPECT_THAT(NewClient().Summarize(Text(500, "Secret")).message,
              HasSubstr("unknown method"));
  EXPECT_THAT(daemon_->Metrics(),
              HasSubstr("pith_calls_total{code=\"OK\",rpc=\"pith.v1."
                        "SummaryService.Summarize\"} 1\n"));
  const std::string log = daemon_->Stop().err;
  EXPECT_THAT(log, HasSubstr(R"("transport":")" + GetParam()));
  EXPECT_THAT(log, Not(HasSubstr("Secret")));
}

TEST_P(Transport, StopDropsNoOpenCall) {
  Start({"--grace=600", "--transfer-timeout=600"});
  Client idle = NewClient();
  Client open = NewClient();
  open.Open(Text(500));
  AwaitLoad(0, 1);
  daemon_->process().Signal(SIGTERM);
  Await("refusals", [&] { return idle.Status().code == grpc::UNAVAILABLE; });
  open.Send();
  EXPECT_EQ(open.Finish().code, grpc::OK);
  EXPECT_EQ(daemon_->process().Wait().status, 0);
}

}  // namespace
}  // namespace pith::testing
