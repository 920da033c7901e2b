// The summaries service and its limits, as a gRPC client meets them.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "pith/v1/admin.pb.h"
#include "pith/v1/summaries.pb.h"
#include "tests/end_to_end/harness/calls.h"
#include "tests/end_to_end/harness/harness.h"
#include "tests/end_to_end/harness/prose.h"

namespace pith::testing {
namespace {

using ::testing::HasSubstr;

MATCHER_P2(Fails, code, words, "") {
  *result_listener << "code " << arg.code << ": " << arg.message;
  return arg.code == code && arg.message.contains(words);
}

auto Invalid(const char* words) { return Fails(grpc::INVALID_ARGUMENT, words); }

struct Api {
  explicit Api(Arguments flags = {}) : daemon(work, std::move(flags)) {}

  Reply Summarize(const std::string& request) const {
    return Invoke(channel, kSummarize, Encode<v1::SummarizeRequest>(request));
  }
  v1::SummarizeResponse Summary(const std::string& request) const {
    return Summarize(request).as<v1::SummarizeResponse>();
  }
  void AwaitLoad(int busy, int queued) const {
    Await("the load", [&] {
      const auto load = Invoke(channel, kGetStatus).as<v1::GetStatusResponse>();
      return load.busy_workers() == busy && load.queued_calls() == queued;
    });
  }

  Workspace work;
  Daemon daemon;
  Channel channel = Connect(daemon.address());
};

size_t PeakKibibytes(const Daemon& daemon) {
  const std::string status =
      ReadFile(fmt::format("/proc/{}/status", daemon.process().pid()));
  return std::stoul(status.substr(status.find("VmHWM:") + 6));
}

// Takes many minutes, unless it is stopped.
std::string EndlessRequest() {
  v1::SummarizeRequest request;
  request.set_text(Prose(1'000'000));
  request.set_method("nmf:rank=256,iterations=10000,tolerance=0");
  return request.SerializeAsString();
}

TEST(Api, TextAloneIsAWholeRequest) {
  const Api api;
  v1::SummarizeRequest request;
  request.set_text(Prose(2000));
  const auto response =
      Invoke(api.channel, kSummarize, request.SerializeAsString())
          .as<v1::SummarizeResponse>();
  EXPECT_EQ(response.sentences_size(), 3);
  EXPECT_EQ(response.language(), "en");
  EXPECT_FALSE(response.has_explanation());
  EXPECT_EQ(api.Summary("").summary(), "");
}

TEST(Api, BadFieldIsNamed) {
  const Api api;
  EXPECT_THAT(api.Summarize("budget { words: 0 }"), Invalid("budget"));
  EXPECT_THAT(api.Summarize("budget { ratio: nan }"), Invalid("ratio"));
  EXPECT_THAT(api.Summarize("method: 'magic'"), Invalid("unknown method"));
  EXPECT_THAT(api.Summarize("format: 9"), Invalid("format"));
  EXPECT_THAT(api.Summarize("offset_unit: 9"), Invalid("offset_unit"));
  EXPECT_THAT(api.Summarize("text: 'A.' documents {}"), Invalid("documents"));
  EXPECT_THAT(api.Summarize("method: 'lead' model: 'classic'"),
              Invalid("model"));
  EXPECT_THAT(api.Summarize("model: 'a,b=c'"), Invalid("bad model"));
  EXPECT_THAT(api.Summarize("model: 'absent'"),
              Fails(grpc::NOT_FOUND, "absent"));
}

TEST(Api, InvalidUtf8IsNotAnInternalError) {
  const Api api;
  EXPECT_THAT(Invoke(api.channel, kSummarize, "\x0A\x02\xC3\x28"),
              Invalid("UTF-8"));
}

TEST(Api, OffsetsRestartInEachDocumentInTheUnitAskedFor) {
  const Api api;
  const auto spans = [&](const char* unit) {
    std::string all;
    const v1::SummarizeResponse response = api.Summary(fmt::format(
        "method: 'lead' budget {{ sentences: 4 }} offset_unit: OFFSET_UNIT_{} "
        "documents {{ text: 'We like 😀 here. They do not.' }} "
        "documents {{ text: 'It was café time. So it goes.' }}",
        unit));
    for (const v1::SummarySentence& s : response.sentences()) {
      all += fmt::format("{}.{}:{}-{} ", s.document(), s.index(), s.begin(),
                         s.end());
    }
    return all;
  };
  EXPECT_EQ(spans("UTF8_BYTES"), "0.0:0-18 0.1:19-31 1.0:0-18 1.1:19-30 ");
  EXPECT_EQ(spans("CODE_POINTS"), "0.0:0-15 0.1:16-28 1.0:0-17 1.1:18-29 ");
  EXPECT_EQ(spans("UTF16"), "0.0:0-16 0.1:17-29 1.0:0-17 1.1:18-29 ");
}

TEST(Api, ExplanationLeavesOutNoSentence) {
  const Api api;
  const v1::SummarizeResponse response = api.Summary(
      "text: 'Rain fell all night. The river rose. Roads were closed.' "
      "model: 'classic' explain: true budget { sentences: 1 }");
  EXPECT_EQ(response.model(), "classic@1");
  EXPECT_NE(response.model_checksum(), "");
  const v1::Explanation& explanation = response.explanation();
  ASSERT_EQ(explanation.sentences_size(), 3);
  EXPECT_EQ(explanation.sentences(response.sentences(0).index()).DebugString(),
            response.sentences(0).DebugString());
  EXPECT_EQ(explanation.reasons(0).values_size(), 3);
}

TEST(Api, BadItemDoesNotFailItsBatch) {
  const Api api;
  const std::string good = "id: 'a' text: 'One ran. Two ran.' method: 'lead'";
  const auto batch =
      Invoke(api.channel, kBatchSummarize,
             Encode<v1::BatchSummarizeRequest>(
                 "requests { method: 'magic' } requests {" + good + "}"))
          .as<v1::BatchSummarizeResponse>();
  ASSERT_EQ(batch.results_size(), 2);
  EXPECT_EQ(batch.results(0).error().code(), grpc::INVALID_ARGUMENT);
  EXPECT_THAT(batch.results(0).error().message(), HasSubstr("magic"));
  EXPECT_EQ(batch.results(1).response().SerializeAsString(),
            api.Summarize(good).bytes);
}

TEST(Limits, EachFlagSetsALimitThatItsRefusalNames) {
  const Api api({"--max-text=100", "--max-html=50", "--max-sentences=3",
                 "--max-nesting=4", "--max-message=1kB", "--max-batch=1",
                 "--max-message-fields=20", "--max-nmf-rank=9",
                 "--max-unspaced-text=5"});
  const auto text = [](size_t bytes) {
    return fmt::format("text: '{:a>{}}'", "", bytes);
  };
  EXPECT_EQ(api.Summarize(text(100)).code, grpc::OK);
  EXPECT_THAT(api.Summarize(text(101)), Invalid("limit of 100"));
  EXPECT_THAT(api.Summarize(text(51) + "format: FORMAT_HTML"),
              Invalid("limit of 50"));
  EXPECT_THAT(api.Summarize("query: '河水'"), Invalid("--max-unspaced-text"));
  EXPECT_THAT(api.Summarize(text(1000)), Invalid("--max-message"));
  EXPECT_THAT(api.Summarize("text: 'We go. You go. They go. All go.'"),
              Invalid("3"));
  EXPECT_THAT(
      api.Summarize("text: '> > > > > > Deep.' format: FORMAT_MARKDOWN"),
      Invalid("4"));
  EXPECT_THAT(api.Summarize("method: 'nmf:rank=10'"), Invalid("9"));

  v1::BatchSummarizeRequest batch;
  batch.add_requests();
  batch.add_requests();
  EXPECT_THAT(Invoke(api.channel, kBatchSummarize, batch.SerializeAsString()),
              Invalid("--max-batch"));
  for (int i = 0; i < 19; ++i) batch.mutable_requests(1)->add_documents();
  EXPECT_THAT(Invoke(api.channel, kBatchSummarize, batch.SerializeAsString()),
              Invalid("--max-message-fields"));
}

TEST(Limits, GzippedRequestCountsAtItsFullSize) {
  const Api api({"--max-message=1MB"});
  const auto gzipped = [&](const std::string& text) {
    v1::SummarizeRequest request;
    request.set_text(text);
    return Invoke(api.channel, kSummarize, request.SerializeAsString(),
                  {.compression = GRPC_COMPRESS_GZIP});
  };
  EXPECT_EQ(gzipped("Rain fell." + std::string(900'000, ' '))
                .as<v1::SummarizeResponse>()
                .summary(),
            "Rain fell.");
  const size_t before = PeakKibibytes(api.daemon);
  std::string blanks;
  blanks.resize(100'000'000, ' ');
  EXPECT_THAT(gzipped(blanks), Invalid("--max-message"));
  EXPECT_LT(PeakKibibytes(api.daemon), before + 50'000);
  EXPECT_THAT(Invoke(api.channel, kSummarize, "\x1F\x8B\x09\x01"),
              Invalid("malformed"));
}

TEST(Overload, WorkDoesNotOutliveItsDeadline) {
  const Api api({"--workers=1"});
  const std::string endless = EndlessRequest();
  EXPECT_EQ(Invoke(api.channel, kSummarize, endless,
                   {.timeout = std::chrono::milliseconds(500)})
                .code,
            grpc::DEADLINE_EXCEEDED);
  api.AwaitLoad(0, 0);
}

}  // namespace
}  // namespace pith::testing
