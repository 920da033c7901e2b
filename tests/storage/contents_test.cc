// What the store keeps: corpora, models and jobs.

#include <rapidcheck.h>

#include <set>

#include "storage/aliases.h"
#include "storage/jobs.h"
#include "storage/models.h"
#include "tests/storage/fixture.h"

namespace pith::storage {
namespace {

using Code = absl::StatusCode;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Corpora = StoreTest;
using Models = StoreTest;
using Jobs = StoreTest;

TEST_F(Corpora, UnfinishedImportIsUnseenAndBlocksNoWriter) {
  const auto draft = Must(CorpusDraft::Begin(*store_, "news"));
  Must(draft->Append(Cases(3)));

  const auto other = Must(Store::Open(path_, {.lock_timeout_ms = 0}));
  EXPECT_THAT(Must(ListCorpora(*other, "", 9)), IsEmpty());
  Must(AddModel(*other, "legal", "", "", ""));
  Must(SweepCorpora(*other));

  Must(draft->Append(Cases(2, 10, 3)));
  Must(draft->Publish({}));
  const Corpus corpus = Must(GetCorpus(*other, "news"));
  EXPECT_THAT(Must(ReadCases(*other, corpus, 2, 2)),
              ElementsAre("2.........", "3........."));
}

TEST_F(Corpora, RefusedImportLeavesNoRows) {
  auto draft = Must(CorpusDraft::Begin(*store_, "news"));
  Must(draft->Append(Cases(3)));
  EXPECT_THAT(draft->Append(Cases(1, 10, 2)),
              Fails(Code::kInvalidArgument, "line 2: an earlier case"));
  draft.reset();
  EXPECT_EQ(Ask("SELECT count(*) FROM cases"), "0");
  EXPECT_EQ(Ask("SELECT count(*) FROM corpora"), "0");
}

TEST_F(Corpora, SecondOfTwoImportsOfOneNameReplacesNothing) {
  const auto late = Must(CorpusDraft::Begin(*store_, "news"));
  Import("news", Cases(2));
  EXPECT_THAT(late->Publish({}).status(), Fails(Code::kAlreadyExists, "news"));
  EXPECT_EQ(Must(GetCorpus(*store_, "news")).cases, 2);
}

TEST_F(Corpora, ReaderOfADeletedCorpusGetsNoNamesake) {
  const Corpus old = Import("news", Cases(2));
  Must(DeleteCorpus(*store_, "news"));
  Import("news", Cases(2));
  EXPECT_THAT(ReadCases(*store_, old, 0, 9).status(),
              Fails(Code::kAborted, "deleted"));
}

TEST_F(Corpora, PageFitsAMessageYetAlwaysAdvances) {
  std::vector<CaseRow> rows = Cases(3, 900'000);
  rows.push_back({"huge", std::string(3'000'000, 'x')});
  const Corpus corpus = Import("news", rows);
  EXPECT_EQ(Must(ReadCases(*store_, corpus, 0, 9)).size(), 2);
  EXPECT_EQ(Must(ReadCases(*store_, corpus, 2, 9)).size(), 1);
  EXPECT_EQ(Must(ReadCases(*store_, corpus, 3, 9)).size(), 1);
  EXPECT_THAT(Must(ReadCases(*store_, corpus, 4, 9)), IsEmpty());
}

TEST_F(StoreTest, DeletingGivesTheDiskSpaceBack) {
  Import("news", Cases(4500, 2000));
  Must(AddModel(*store_, "legal", "", "", std::string(1'000'000, 'x')));
  const OwnedJob job = Must(CreateJob(*store_, {JobKind::kEvaluate}));
  Must(AppendResults(*store_, job.id, {{std::string(1'000'000, 'x')}}));
  Must(FinishJob(*store_, job.id, ""));
  const auto megabytes = [&] {
    return Must(store_->CountContents()).bytes / 1e6;
  };

  EXPECT_GT(megabytes(), 11);
  Must(DeleteCorpus(*store_, "news"));
  EXPECT_NEAR(megabytes(), 2.1, 0.1);
  Must(DeleteModels(*store_, "legal", {1}));
  EXPECT_NEAR(megabytes(), 1.1, 0.1);
  Must(DeleteJob(*store_, job.id));
  EXPECT_NEAR(megabytes(), 0.1, 0.1);
}

TEST_F(Models, AnyHistoryKeepsAliasesValidAndNeverReusesANumber) {
  const auto other = Open();
  int histories = 0;
  EXPECT_TRUE(rc::check([&] {
    const std::string name = "model" + std::to_string(++histories);
    int last = 0;
    int prod = 0;
    std::set<int> versions;
    const auto steps =
        *rc::gen::resize(8, rc::gen::container<std::vector<int>>(
                                rc::gen::resize(100, rc::gen::inRange(0, 9))));
    for (const int step : steps) {
      const int version = step % 3 + 1;
      const bool exists = versions.contains(version);
      if (step < 3) {
        RC_ASSERT(Must(AddModel(*store_, name, "", "", "")).version == ++last);
        versions.insert(last);
      } else if (step < 6) {
        const auto move = SetAlias(*store_, name, "prod", version);
        RC_ASSERT((move.ok() ? move->previous_version : -1) ==
                  (exists ? std::exchange(prod, version) : -1));
      } else {
        RC_ASSERT(DeleteModels(*store_, name, {version}).ok() ==
                  (exists && version != prod));
        if (version != prod) versions.erase(version);
      }
      const auto seen = [&](const std::string& alias) {
        const auto found = Must(ResolveModel(*other, {name, 0, alias}));
        return found ? found->version : 0;
      };
      RC_ASSERT(seen("prod") == prod);
      RC_ASSERT(seen("") == (versions.empty() ? 0 : *versions.rbegin()));
    }
  }));
}

TEST_F(Models, RollbacksRetraceAnyMovesAndNeverGoForward) {
  int histories = 0;
  EXPECT_TRUE(rc::check([&] {
    const std::string name = "model" + std::to_string(++histories);
    std::vector<int> trail;  // Where the alias has been, and is.
    size_t moves = 0;
    const auto steps =
        *rc::gen::resize(12, rc::gen::container<std::vector<int>>(
                                 rc::gen::resize(100, rc::gen::inRange(1, 6))));
    Must(store_->Atomically([&] {
      for (int i = 0; i < 3; ++i) Must(AddModel(*store_, name, "", "", ""));
      for (const int step : steps) {
        if (step <= 3) {
          Must(SetAlias(*store_, name, "prod", step));
          if (!trail.empty() && trail.back() == step) continue;
          trail.push_back(step);
        } else {
          RC_ASSERT(RollBackAlias(*store_, name, "prod").ok() ==
                    (trail.size() > 1));
          if (trail.size() <= 1) continue;
          trail.pop_back();
        }
        const auto history = Must(ListAliasMoves(*store_, name, "", 0, 99));
        RC_ASSERT(history.size() == ++moves);
        RC_ASSERT(history.back().version == trail.back());
        RC_ASSERT(Must(GetModel(*store_, {name, 0, "prod"}, nullptr))
                      .value_or(ModelRecord())
                      .version == trail.back());
      }
      return absl::OkStatus();
    }));
  }));
}

TEST_F(Models, DeletingSeveralIsAllOrNothing) {
  Must(AddModel(*store_, "legal", "", "", ""));
  Must(AddModel(*store_, "legal", "", "", ""));
  Must(SetAlias(*store_, "legal", "prod", 2));
  EXPECT_THAT(DeleteModels(*store_, "legal", {1, 2}),
              Fails(Code::kFailedPrecondition, "legal@prod"));
  EXPECT_EQ(Must(ListModels(*store_, {}, 9)).size(), 2);
}

TEST_F(Jobs, OnlyOneWhoseOwnerIsGoneIsInterruptedAndClaimed) {
  const auto other = Open();
  const OwnedJob live = Must(CreateJob(*store_, {JobKind::kTrain}));
  const int64_t lost = Must(CreateJob(*store_, {JobKind::kTrain})).id;
  EXPECT_EQ(Must(GetJob(*other, live.id)).state, JobState::kQueued);
  EXPECT_EQ(Must(ListJobs(*other, {}, 0, 1)).at(0).state,
            JobState::kInterrupted);

  const auto claimed = Must(ClaimInterruptedJobs(*other));
  ASSERT_EQ(claimed.size(), 1);
  EXPECT_EQ(claimed[0].id, lost);
  EXPECT_EQ(Must(GetJob(*store_, lost)).state, JobState::kQueued);
  EXPECT_TRUE(Must(ClaimInterruptedJobs(*store_)).empty());
}

TEST_F(Jobs, OneThatIsNotResumableEndsWithItsOwner) {
  const int64_t id =
      Must(CreateJob(*store_, {.kind = JobKind::kTrain, .resumable = false}))
          .id;
  EXPECT_EQ(Must(GetJob(*store_, id)).state, JobState::kCancelled);
  EXPECT_THAT(Must(ClaimInterruptedJobs(*store_)), IsEmpty());
  EXPECT_EQ(Ask("SELECT count(*) FROM requests"), "0");
}

TEST_F(Jobs, InterruptedTrainingNeverOvertakesALaterVersion) {
  const auto train = [&](const char* model) {
    return Must(
        CreateJob(*store_, {.kind = JobKind::kTrain, .subject = model}));
  };
  const OwnedJob live = train("legal");
  const int64_t lost = train("legal").id;
  const int64_t other = train("news").id;
  Must(AddModel(*store_, "legal", "", "", ""));
  EXPECT_EQ(Must(GetJob(*store_, live.id)).state, JobState::kQueued);
  EXPECT_THAT(Must(GetJob(*store_, lost)).error,
              Fails(Code::kAborted, "a later version"));
  EXPECT_EQ(Must(GetJob(*store_, other)).state, JobState::kInterrupted);
}

TEST_F(Jobs, SecondAttemptDoesNotDoubleTheResults) {
  const OwnedJob job =
      Must(CreateJob(*store_, {.kind = JobKind::kEvaluate, .request = "ask"}));
  for (int attempt = 0; attempt < 2; ++attempt) {
    EXPECT_EQ(Must(StartJob(*store_, job.id)), "ask");
    Must(AppendResults(*store_, job.id, {{"a", ""}}));
    Must(AppendResults(*store_, job.id, {{"c"}}));
  }
  Must(FinishJob(*store_, job.id, "done"));
  EXPECT_THAT(Must(ReadResults(*store_, job.id, 0, 9)),
              ElementsAre("a", "", "c"));
  EXPECT_THAT(CancelJob(*store_, job.id),
              Fails(Code::kFailedPrecondition, "already ended"));
}

TEST_F(Jobs, CancelledJobCannotFinishAndKeepsNoRows) {
  const OwnedJob job = Must(CreateJob(*store_, {JobKind::kEvaluate}));
  Must(StartJob(*store_, job.id));
  Must(AppendResults(*store_, job.id, {{"a"}}));
  EXPECT_THAT(DeleteJob(*store_, job.id),
              Fails(Code::kFailedPrecondition, "has not ended"));
  Must(CancelJob(*Open(), job.id));
  EXPECT_TRUE(absl::IsCancelled(RecordProgress(*store_, job.id, 0.5)));
  EXPECT_TRUE(absl::IsCancelled(FinishJob(*store_, job.id, "done")));
  Must(SweepJobs(*store_));
  EXPECT_EQ(Must(GetJob(*store_, job.id)).state, JobState::kCancelled);
  EXPECT_EQ(Ask("SELECT count(*) FROM results"), "0");
}

}  // namespace
}  // namespace pith::storage
