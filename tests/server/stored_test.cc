// What only a caller of the API, or of the server's parts, can get wrong about
// corpora, models and jobs.

#include <rapidcheck.h>

#include <cmath>
#include <set>
#include <thread>

#include <gmock/gmock.h>

#include "pith/v1/corpora.grpc.pb.h"
#include "pith/v1/jobs.pb.h"
#include "pith/v1/model_file.pb.h"
#include "server/corpora/cases.h"
#include "server/corpora/draw.h"
#include "server/host.h"
#include "server/parameters.h"
#include "server/server.h"
#include "tests/end_to_end/harness/calls.h"
#include "tests/end_to_end/harness/harness.h"

namespace pith {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Stub = v1::CorpusService::Stub;

class CorpusCalls : public ::testing::Test {
 protected:
  // Each part is an ImportCorpusRequest in text format.
  grpc::Status Import(const std::vector<std::string>& parts) {
    grpc::ClientContext context;
    const auto stream = stub_.ImportCorpus(&context, &imported_);
    for (const std::string& part : parts) {
      v1::ImportCorpusRequest request;
      request.ParseFromString(testing::Encode<v1::ImportCorpusRequest>(part));
      stream->Write(request);
    }
    stream->WritesDone();
    return stream->Finish();
  }

  testing::Workspace work_;
  Server server_{{.db = work_.Path("pith.db"), .limits = {.corpus_cases = 3}}};
  Stub stub_{server_.InProcessChannel()};
  v1::ImportCorpusResponse imported_;
};

constexpr char kHeader[] = "header { name: 'news' }";
constexpr char kThree[] = R"(batch {
  cases { text: 'A.' references: ['one', ' '] }
  cases { text: 'B.' references: 'one two three four five six seven' }
  cases { text: 'C.' extract: ['one two', 'three'] } })";

TEST_F(CorpusCalls, ImportThatIsNotCommittedWholeStoresNothing) {
  const auto refusal = [&](const std::vector<std::string>& parts) {
    const grpc::Status status = Import(parts);
    EXPECT_EQ(status.error_code(), grpc::INVALID_ARGUMENT);
    return status.error_message();
  };
  EXPECT_THAT(refusal({kHeader, kThree}), HasSubstr("before its commit"));
  EXPECT_THAT(refusal({kHeader, kThree, "commit { cases: 4 }"}),
              HasSubstr("but 3 arrived"));
  EXPECT_THAT(refusal({kHeader, "commit {}"}), HasSubstr("empty"));
  EXPECT_THAT(refusal({kThree}), HasSubstr("one header"));
  EXPECT_THAT(refusal({kHeader, kThree, kThree}),
              HasSubstr("case 4: the corpus is past the limit of 3 cases"));
  EXPECT_THAT(
      refusal(
          {kHeader,
           "batch { cases { text: 'A.' documents {} } origins: 'a.csv:9' }"}),
      HasSubstr("a.csv:9: both text and documents"));

  ASSERT_TRUE(Import({kHeader, kThree, "commit { cases: 3 }"}).ok());
  EXPECT_EQ(imported_.corpus().words(), 3);
  EXPECT_EQ(Import({kHeader}).error_code(), grpc::ALREADY_EXISTS);
}

TEST_F(CorpusCalls, PagesGiveEachCaseOnce) {
  ASSERT_TRUE(Import({kHeader, kThree, "commit { cases: 3 }"}).ok());
  v1::ListCasesRequest request;
  request.set_corpus("news");
  request.set_page_size(2);
  std::vector<std::string> pages;
  do {
    grpc::ClientContext context;
    v1::ListCasesResponse page;
    ASSERT_TRUE(stub_.ListCases(&context, request, &page).ok());
    pages.emplace_back();
    for (const v1::Case& item : page.cases()) pages.back() += item.id();
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  EXPECT_THAT(pages, ElementsAre("12", "3"));
}

TEST(Draw, CutLeavesNeitherSideEmptyAndMeetsTheShare) {
  EXPECT_TRUE(rc::check([](const std::vector<uint8_t>& texts) {
    const double share = *rc::gen::inRange(1, 100) / 100.0;
    std::vector<uint64_t> tickets;
    tickets.reserve(texts.size());
    for (const uint8_t text : texts) tickets.push_back(Ticket(text, 0));
    const size_t distinct = std::set(texts.begin(), texts.end()).size();
    const std::optional<uint64_t> cut = CutAt(tickets, share);
    RC_ASSERT(cut.has_value() == (distinct > 1));
    if (!cut) return;
    const size_t below =
        std::ranges::count_if(tickets, [&](uint64_t x) { return x < *cut; });
    RC_ASSERT(below > 0U && below < texts.size());
    RC_ASSERT(std::abs(below - share * texts.size()) <=
              1 + texts.size() - distinct);
  }));
}

TEST(Fingerprint, NeverChangesAndIgnoresWhiteSpace) {
  v1::Case item;
  item.set_text(" a b\r\nc");
  EXPECT_EQ(Fingerprint(item), 0xeacf018fbf1678ba);  // SHA-256("abc")
}

TEST(ModelFile, NanIsRefusedByFieldThoughTheChecksumHolds) {
  v1::Parameters parameters =
      ToProto(BuiltInShelf("classic").value()->front().loaded->model);
  v1::ModelFile contents;
  contents.set_parameters(parameters.SerializeAsString());
  EXPECT_TRUE(LoadModelFile(EncodeModelFile(contents)).ok());

  parameters.mutable_classic()->set_mean_in(2, std::nan(""));
  contents.set_parameters(parameters.SerializeAsString());
  const absl::Status refusal =
      LoadModelFile(EncodeModelFile(contents)).status();
  EXPECT_TRUE(absl::IsInvalidArgument(refusal));
  EXPECT_THAT(refusal.ToString(), HasSubstr("mean_in"));
}

// Jobs whose work waits to be released, or stopped.
class JobQueue : public ::testing::Test {
 protected:
  std::unique_ptr<Jobs> NewJobs() {
    const JobSettings one_at_a_time = {
        .running = 1, .queued = 1, .daemon = true};
    return std::make_unique<Jobs>(
        store_, one_at_a_time,
        [this](storage::JobKind, Job& job, const std::string& request) {
          testing::Await("release", [&] { return released_ || job.stopped(); });
          if (job.stopped()) return absl::CancelledError();
          if (request == "throw") throw std::bad_alloc();
          return storage::FinishJob(job.store(), job.id(), request);
        });
  }

  static absl::StatusOr<storage::JobRecord> Submit(Jobs& jobs,
                                                   const std::string& request,
                                                   bool detach,
                                                   bool caller_gone = false) {
    v1::JobOptions options;
    options.set_detach(detach);
    return jobs.Run({.kind = storage::JobKind::kTrain, .request = request},
                    options, [&] { return caller_gone; });
  }

  storage::JobState State(int64_t id) {
    return storage::GetJob(**store_.Open(), id).value().state;
  }
  void AwaitState(int64_t id, storage::JobState state) {
    testing::Await("the job's state", [&] { return State(id) == state; });
  }

  testing::Workspace work_;
  LazyStore store_{work_.Path("pith.db")};
  std::atomic<bool> released_ = false;
};

TEST_F(JobQueue, IsBoundedAndAStopLeavesItsJobsForTheNextStart) {
  auto jobs = NewJobs();
  ASSERT_TRUE(Submit(*jobs, "first", true).ok());
  ASSERT_TRUE(Submit(*jobs, "second", true).ok());
  EXPECT_TRUE(absl::IsResourceExhausted(Submit(*jobs, "", true).status()));
  AwaitState(1, storage::JobState::kRunning);
  EXPECT_EQ(State(2), storage::JobState::kQueued);
  EXPECT_EQ(NewJobs()->Resume().value(), 0);

  jobs->Stop();
  EXPECT_EQ(State(1), storage::JobState::kInterrupted);
  EXPECT_TRUE(absl::IsUnavailable(Submit(*jobs, "", true).status()));
  released_ = true;
  jobs = NewJobs();
  EXPECT_EQ(jobs->Resume().value(), 2);
  AwaitState(2, storage::JobState::kSucceeded);
  EXPECT_EQ(storage::GetJob(**store_.Open(), 1).value().outcome, "first");
}

TEST_F(JobQueue, JobOfALostCallerIsCancelledAndFreesItsPlace) {
  const auto jobs = NewJobs();
  EXPECT_TRUE(absl::IsCancelled(
      Submit(*jobs, "", false, /*caller_gone=*/true).status()));
  EXPECT_EQ(State(1), storage::JobState::kCancelled);
  ASSERT_TRUE(Submit(*jobs, "", true).ok());
  AwaitState(2, storage::JobState::kRunning);
}

TEST_F(JobQueue, ExceptionFailsTheJobAndNotTheProcess) {
  released_ = true;
  EXPECT_TRUE(
      absl::IsResourceExhausted(Submit(*NewJobs(), "throw", false).status()));
  EXPECT_EQ(State(1), storage::JobState::kFailed);
}

TEST_F(JobQueue, LoopReportsItsFirstFailureWhateverTheThreads) {
  Job job(**store_.Open(), 1, /*threads=*/4);
  for (size_t first = 0; first < 50; ++first) {
    const absl::Status status = job.ForEach(100, [&](size_t i) {
      if (i == first) std::this_thread::yield();
      return i < first ? absl::OkStatus()
                       : absl::AbortedError(std::to_string(i));
    });
    EXPECT_EQ(status.message(), std::to_string(first));
  }
}

}  // namespace
}  // namespace pith
