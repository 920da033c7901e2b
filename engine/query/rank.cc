#include "engine/query/rank.h"

#include <algorithm>
#include <utility>

#include <absl/container/flat_hash_map.h>

#include "engine/model/built_in.h"
#include "engine/net/log_count.h"
#include "engine/query/evidence.h"
#include "engine/query/rerank.h"
#include "engine/status.h"

namespace pith {
namespace {

void Bar(size_t count, std::vector<bool>& barred, auto is_barred) {
  for (uint32_t i = 0; i < count; ++i) {
    if (!is_barred(i)) continue;
    barred.resize(count);
    barred[i] = true;
  }
}

// A table's header comes with its rows, and not alone. One that repeats an
// earlier table's gives way to that one.
void TieRowsToHeaders(const Document& document, Ranking& ranking) {
  const std::vector<Sentence>& sentences = document.sentences;
  absl::flat_hash_map<std::string_view, uint32_t> headers;
  uint32_t header = Ranking::kNoCompanion;
  for (uint32_t i = 1; i < sentences.size(); ++i) {
    const Sentence& before = sentences[i - 1];
    if (sentences[i].kind != BlockKind::kTableRow ||
        sentences[i].source != before.source) {
      header = Ranking::kNoCompanion;
    } else if (before.kind == BlockKind::kTableHeader) {
      header = headers.try_emplace(before.prose, i - 1).first->second;
      ranking.barred.resize(sentences.size());
      ranking.barred[i - 1] = true;
      ranking.companions.resize(sentences.size(), Ranking::kNoCompanion);
    }
    if (header != Ranking::kNoCompanion) ranking.companions[i] = header;
  }
}

// Of a short text, a topic's summary is just the sentences on it. Tables and
// code can answer, but make no summary.
bool CanSummarize(const Document& document, std::span<const float> evidence) {
  constexpr size_t kLeastSentences = 20;
  const size_t best = std::ranges::max_element(evidence) - evidence.begin();
  return evidence.size() >= kLeastSentences &&
         IsProse(document.sentences[best].kind);
}

// Within a limit on length, a long sentence must be likelier to earn its place.
Ranking RankAnswers(const Document& document, const Task& task) {
  constexpr float kLengthWeight = 0.8;
  // A label of a word or two must not win by its shortness.
  constexpr uint32_t kAddedWords = 3, kLeastWords = 10;
  Ranking ranking{.scores = task.evidence};
  if (task.budget.unit == Budget::kSentences ||
      task.budget.unit == Budget::kRatio) {
    return ranking;
  }
  for (size_t i = 0; i < ranking.scores.size(); ++i) {
    ranking.scores[i] -=
        kLengthWeight *
        Log(std::max(document.sentences[i].words, kLeastWords) + kAddedWords);
  }
  // Nor should one fill the last gap, unless it may well be the answer.
  constexpr float kUnlikely = -3;
  const float floor = std::min(kUnlikely, std::ranges::max(task.evidence));
  Bar(ranking.scores.size(), ranking.barred, [&](uint32_t i) {
    return document.sentences[i].words < kAddedWords &&
           task.evidence[i] < floor;
  });
  return ranking;
}

// Adds the evidence to the scores, once they are scaled to [0, 1].
void Steer(std::span<const float> evidence, Ranking& ranking) {
  // The log-odds that a method's whole range of scores is taken to be worth.
  constexpr float kRangeOfScores = 1.25f;
  const auto [least, most] = std::ranges::minmax(ranking.scores);
  const float weakest = std::ranges::min(evidence);
  for (size_t i = 0; i < evidence.size(); ++i) {
    float& score = ranking.scores[i];
    score = most > least ? (score - least) / (most - least) : 0;
    score += (evidence[i] - weakest) / kRangeOfScores;
  }
}

}  // namespace

absl::StatusOr<Ranking> RankForQuery(const Document& document,
                                     const Method& method, Task task) {
  const std::vector<Sentence>& sentences = document.sentences;
  const size_t count = sentences.size();
  const bool weighs = method.query_use >= QueryUse::kSteers;
  Evidence evidence;
  std::vector<float> relevance;
  if (weighs || task.min_relevance > 0) {
    const LoadedModel* model = method.model.loaded.get();
    evidence =
        WeighQuery(RankerOf(model ? &model->parameters : nullptr), document);
    relevance = evidence.logits;
    Sigmoid(relevance);
    if (std::ranges::max(relevance) < task.min_relevance) {
      task.barred.assign(count, true);
    }
  }
  if (weighs && task.rerank) {
    PITH_RETURN_IF_ERROR(
        Rerank(document, task.query, task.rerank, evidence.logits));
  }
  // A query that has nothing to do with the text leaves a general summary.
  if (weighs && (evidence.related || task.rerank)) {
    task.evidence = std::move(evidence.logits);
  }

  const bool answers =
      !task.evidence.empty() &&
      !(evidence.asks_for_summary && CanSummarize(document, task.evidence));
  if (!answers && method.query_use != QueryUse::kWords &&
      std::ranges::any_of(sentences, IsProse, &Sentence::kind)) {
    Bar(count, task.barred,
        [&](uint32_t i) { return !IsProse(sentences[i].kind); });
  }

  PITH_ASSIGN_OR_RETURN(Ranking ranking,
                        answers && method.query_use == QueryUse::kDecides
                            ? RankAnswers(document, task)
                            : method.rank(document, task));
  if (task.stopped()) return ranking;
  if (!task.evidence.empty()) {
    if (method.query_use == QueryUse::kSteers) Steer(task.evidence, ranking);
    if (task.explain) {
      ranking.reasons.insert(ranking.reasons.begin(),
                             {"query", std::move(task.evidence)});
    }
  }
  if (!task.barred.empty()) {
    Bar(count, ranking.barred, [&](uint32_t i) { return task.barred[i]; });
  }
  ranking.relevance = std::move(relevance);
  TieRowsToHeaders(document, ranking);
  return ranking;
}

}  // namespace pith
