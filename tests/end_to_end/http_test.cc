// What is particular to JSON over HTTP. See also transports_test.cc.

#include "tests/end_to_end/harness/http.h"

#include <list>

#include <gmock/gmock.h>

#include "pith/v1/summaries.pb.h"
#include "tests/end_to_end/harness/calls.h"
#include "tests/end_to_end/harness/harness.h"

namespace pith::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr char kPath[] = "/v1/summarize";

struct Site {
  explicit Site(const Arguments& flags = {})
      : daemon(work, flags + Arguments{"--http=127.0.0.1:0"}) {}

  HttpClient NewClient() const {
    return HttpClient(daemon.LoggedAddress("http"));
  }
  HttpReply Summarize(std::string_view body,
                      std::string_view headers = "") const {
    return NewClient().Post(kPath, body, headers);
  }

  Workspace work;
  Daemon daemon;
};

MATCHER_P2(Fails, status, words, "") {
  *result_listener << arg.status << " " << arg.body;
  return arg.status == status && arg.json()["message"].string().contains(words);
}

TEST(Http, GivesTheBytesOfTheCommandLineAndTheSummaryOfGrpc) {
  const Site site;
  const Channel channel = Connect(site.daemon.address());
  const std::string line =
      R"({"id": "a", "text": "Café prices rose 😀 again. \"Why?\" we asked. It was the frost.", "budget": {"sentences": 2}})";
  const HttpReply reply = site.Summarize(line);
  EXPECT_EQ(
      reply.body,
      site.work.Pith({"summarize", "--jsonl", "-"}, {.input = line}).ok());
  v1::SummarizeRequest request;
  request.set_text(Json(line)["text"].string());
  request.mutable_budget()->set_sentences(2);
  EXPECT_EQ(reply.json()["summary"].string(),
            Invoke(channel, kSummarize, request.SerializeAsString())
                .as<v1::SummarizeResponse>()
                .summary());
}

TEST(Http, TakesJsonAsPeopleAndProtocolBuffersWriteIt) {
  const Site site;
  for (
      const char* body :
      {R"({"text": "<p>One is.</p><p>Two is.</p>", "format": "html", "method": "lead", "budget": {"words": 2}})",
       R"({"documents": [{"text": "<p>One is.</p>", "format": 3}], "offsetUnit": "OFFSET_UNIT_UTF16", "title": null})",
       "\uFEFF"
       R"({"documents": ["One is. Two is."], "method": "lead", "budget": {"sentences": "1"}, "explain": true})"}) {
    EXPECT_EQ(site.Summarize(body).json()["summary"].string(), "One is.")
        << body;
  }
}

TEST(Http, BadBodyIsNamed) {
  const Site site;
  EXPECT_THAT(site.Summarize("One is."), Fails(400, "not a JSON object"));
  EXPECT_THAT(site.Summarize("[]"), Fails(400, "not a JSON object"));
  EXPECT_THAT(site.Summarize("{\"text\": \"a\nb\"}"), Fails(400, "line break"));
  EXPECT_THAT(site.Summarize("{\"text\": \"caf\xE9\"}"), Fails(400, "UTF-8"));
  EXPECT_THAT(site.Summarize(R"({"words": 5})"), Fails(400, "budget"));
  EXPECT_THAT(site.Summarize(R"({"budget": {"words": 1.5}})"),
              Fails(400, "whole"));
  EXPECT_THAT(site.Summarize(R"({"budget": {"words": 2147483648}})"),
              Fails(400, "2^31"));
  EXPECT_THAT(site.Summarize(R"({"budget": {"words": 5, "sentences": 1}})"),
              Fails(400, "exactly one"));
  EXPECT_THAT(site.Summarize(R"({"format": "pdf"})"), Fails(400, "markdown"));
  EXPECT_THAT(site.Summarize(R"({"model": "absent"})"), Fails(404, "absent"));
  EXPECT_THAT(site.Summarize("{}", "Content-Encoding: gzip\r\n"),
              Fails(415, "uncompressed"));
}

TEST(Http, TooManyValuesAreRefusedBeforeParsingButCommasInTextAreNot) {
  const Workspace work;
  const Daemon daemon(work, {"--http=127.0.0.1:0", "--max-message-fields=5"});
  HttpClient client(daemon.LoggedAddress("http"));
  EXPECT_THAT(client.Post("/v1/summarize", "[1,1,1,1,1,1,1,1,1,1,1,1,1]").body,
              HasSubstr("--max-message-fields"));
  EXPECT_EQ(
      client.Post("/v1/summarize", R"({"text": "\"a,b,c,d,e,f,g,h,i,j,k,l"})")
          .status,
      200);
}

TEST(Http, EveryPathOfTheOpenApiDocumentIsServedAndGuarded) {
  const Workspace secrets;
  const std::string token = "reader-0123456789abcdef";
  const Site site({"--tokens", secrets.Write("tokens", "summarize " + token)});
  const Json paths = site.NewClient().Get("/openapi.json").json()["paths"];
  EXPECT_THAT(paths.keys(), ::testing::IsSupersetOf(
                                {kPath, "/v1/batch-split", "/v1/train-hmm"}));
  EXPECT_THAT(paths.keys(), Not(::testing::Contains("/v1/backup")));
  EXPECT_THAT(paths[kPath]["post"]["description"].string(),
              HasSubstr("Summarizes"));
  for (const std::string& path : paths.keys()) {
    const bool open =
        paths[path]["post"]["tags"][0].string() == "SummaryService";
    EXPECT_EQ(site.NewClient().Post(path).status, 401) << path;
    EXPECT_EQ(site.NewClient()
                  .Post(path, "", "Authorization: Bearer " + token + "\r\n")
                  .status,
              open ? 200 : 403)
        << path;
  }
  EXPECT_EQ(site.NewClient().Get("/healthz").status, 200);
  EXPECT_THAT(site.NewClient().Get(kPath), Fails(405, "POST"));
  EXPECT_THAT(site.NewClient().Post("/v1/Summarize"),
              Fails(404, "/openapi.json"));
}

TEST(Http, ModelTravelsAsBase64) {
  const Site site;
  HttpClient client = site.NewClient();
  const Json exported =
      client.Post("/v1/export-model", R"({"model": "classic"})").json();
  const HttpReply imported = client.Post(
      "/v1/import-model", fmt::format(R"({{"name": "copy", "file": "{}"}})",
                                      exported["file"].string()));
  EXPECT_EQ(imported.json()["model"]["checksum"].string(),
            exported["model"]["checksum"].string());
}

TEST(Http, PageOfAnotherSiteIsRefused) {
  const Site site(
      {"--http-host=pith.example", "--http-origin=https://app.example"});
  EXPECT_THAT(site.Summarize("", "Host: rebound.example:7480\r\n"),
              Fails(403, "--http-host"));
  EXPECT_THAT(site.NewClient().Get("/", "Host: 127.0.0.1.example\r\n"),
              Fails(403, "--http-host"));
  for (const char* origin :
       {"https://other.example", "null", "http://localhost:1",
        "https://app.example.other.example", ""}) {
    EXPECT_THAT(site.Summarize("", fmt::format("Origin: {}\r\n", origin)),
                Fails(403, "--http-origin"));
  }
  for (const char* own :
       {"Host: Pith.example\r\nOrigin: https://pith.example\r\n",
        "Host: [::1]:7480\r\nOrigin: http://[::1]:7480\r\n"}) {
    const HttpReply reply = site.NewClient().Post("/v1/get-status", "", own);
    EXPECT_EQ(reply.status, 200) << own;
    EXPECT_THAT(reply.head, Not(HasSubstr("Access-Control")));
  }
}

TEST(Http, AllowedOriginMaySummarizeButNotBorrowTheOwnersRole) {
  const Site site({"--http-origin=https://app.example"});
  constexpr char kOrigin[] = "Origin: https://app.example\r\n";
  const auto allowed = HasSubstr("Allow-Origin: https://app.example\r\n");
  HttpClient client = site.NewClient();
  client.Send(HttpHead("OPTIONS", kPath, 0, kOrigin));
  EXPECT_THAT(client.Receive().head,
              AllOf(allowed, HasSubstr("Authorization")));
  EXPECT_THAT(client.Post(kPath, "", kOrigin).head,
              AllOf(allowed, HasSubstr("200")));
  EXPECT_THAT(client.Post("/v1/list-corpora", "", kOrigin),
              Fails(403, "--tokens"));
}

TEST(Http, ChunksPipelinesAndContinuesAreUnderstood) {
  const Site site({"--max-message=100"});
  const std::string chunked =
      "POST /v1/split HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: "
      "chunked\r\n\r\n";
  HttpClient client = site.NewClient();
  client.Send(chunked + "4\r\n{\"id\r\n6\r\n\":\"a\"}\r\n0\r\n\r\n" +
              HttpHead("POST", kPath, 10, "Expect: 100-continue\r\n"));
  EXPECT_EQ(client.Receive().json()["id"].string(), "a");
  EXPECT_EQ(client.Receive().status, 100);
  client.Send(R"({"id":"b"})");
  EXPECT_EQ(client.Receive().json()["id"].string(), "b");

  client.Send(chunked + "FFFFFF\r\n" + std::string(101, ' '));
  EXPECT_THAT(client.Receive(), Fails(413, "--max-message"));
  EXPECT_EQ(client.Receive().status, 0);
}

TEST(Http, OversizedOrMalformedHeadIsRefusedAtOnce) {
  const Site site;
  const auto answer = [&](const std::string& bytes) {
    HttpClient client = site.NewClient();
    client.Send(bytes);
    return client.Receive();
  };
  EXPECT_THAT(answer(HttpHead("POST", kPath, size_t{1} << 50)),
              Fails(413, "--max-message"));
  EXPECT_THAT(answer("GET /" + std::string(100'000, 'a')), Fails(400, "limit"));
  EXPECT_THAT(answer("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"), Fails(400, "gRPC"));
  EXPECT_THAT(answer(HttpHead("POST", kPath, 1, "Content-Length: 2\r\n")),
              Fails(400, "HTTP"));
}

TEST(Http, IdleAndSlowConnectionsLockNobodyOut) {
  const Site site({"--max-http-connections=4", "--transfer-timeout=600"});
  std::list<HttpClient> slow;
  for (int i = 0; i < 20; ++i) {
    slow.push_back(site.NewClient());
    slow.back().Send(i % 2 == 0 ? "POST /v1/sum" : HttpHead("POST", kPath, 10));
  }
  Await("a summary", [&] { return site.Summarize("").status == 200; });
}

TEST(Http, HeadThatNeverEndsLosesItsConnection) {
  const Site site({"--transfer-timeout=1"});
  HttpClient slow = site.NewClient();
  slow.Send("POST /v1/sum");
  EXPECT_EQ(slow.Receive().status, 0);
}

TEST(Http, UnixSocketServesItsOwner) {
  const Workspace work;
  const Daemon daemon(work, {"--http", "unix:" + work.Path("socket")});
  EXPECT_EQ(work.Run({"curl", "-s", "--noproxy", "*", "--unix-socket", "socket",
                      "-d", "{}", "http://any/v1/list-corpora"})
                .json()["corpora"]
                .size(),
            0);
}

TEST(Http, DaemonDoesNotListenBeyondLoopbackUnprotected) {
  const auto start = [](const std::string& flag) {
    return Workspace().Run(
        {"pithd", "--listen=127.0.0.1:0", "--http=127.0.0.1:0", flag});
  };
  // Reserved for documentation, so it could not be bound if the guard failed.
  EXPECT_REFUSED(start("--http=192.0.2.1:7480"), 2, "beyond loopback");
  EXPECT_REFUSED(start("--http-origin=app.example"), 2, "https://");
  EXPECT_REFUSED(start("--http-origin=*"), 2, "https://");
  const Site other;
  EXPECT_REFUSED(start("--http=" + other.daemon.LoggedAddress("http")), 1,
                 "in use");
}

}  // namespace
}  // namespace pith::testing
