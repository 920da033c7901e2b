#include "server/services/evaluation/evaluator.h"

#include <algorithm>
#include <span>
#include <string>
#include <utility>

#include <absl/strings/str_join.h>
#include <fmt/core.h>

#include "engine/quote.h"
#include "engine/rouge/answers.h"
#include "engine/summarize.h"
#include "engine/text/characters.h"
#include "engine/text/words/words.h"
#include "engine/train/labels.h"
#include "server/services/corpora/cases.h"

namespace pith {
namespace {

struct Candidate {
  std::string text;
  std::vector<uint32_t> sentences;  // Those of the document that it holds.
};

absl::StatusOr<Candidate> Extract(const Document& document,
                                  const Method& method, const Task& task) {
  PITH_ASSIGN_OR_RETURN(Selection summary, Summarize(document, method, task));
  Candidate candidate{std::move(summary.text)};
  for (const Pick& pick : summary.picks) {
    candidate.sentences.push_back(pick.sentence);
  }
  return candidate;
}

absl::StatusOr<Candidate> LookUp(const System& system, const std::string& id) {
  const auto& summaries = system.predictions->summaries();
  const auto found = summaries.find(id);
  if (found != summaries.end()) return Candidate{found->second};
  return absl::InvalidArgumentError(fmt::format(
      "{} has no summary with this id; give one for every case, even if empty",
      Quote(system.name)));
}

// The sentences that stand word for word in a summary from outside.
std::vector<uint32_t> SentencesQuoted(const Document& document,
                                      std::string_view summary) {
  const std::string folded = FoldSpaces(summary);
  std::vector<uint32_t> quoted;
  for (uint32_t i = 0; i < document.sentences.size(); ++i) {
    if ((document.sentences[i].flags & kRepeat) == 0 &&
        folded.contains(PassageOf(document, i, Dateline::kTrim).text)) {
      quoted.push_back(i);
    }
  }
  return quoted;
}

// Sohrab, Fattah and Ren (2008), equation 13. Both are in source order.
rouge::Tally CountLabelled(const std::vector<uint32_t>& held,
                           const std::vector<uint32_t>& labels) {
  const auto labelled = [&](uint32_t sentence) {
    return std::ranges::binary_search(labels, sentence);
  };
  return {.hits = static_cast<double>(std::ranges::count_if(held, labelled)),
          .reference = static_cast<double>(labels.size()),
          .candidate = static_cast<double>(held.size())};
}

Strings ReferencesOf(const v1::Case& item) {
  Strings references = item.references();
  if (references.empty() && !item.extract().empty()) {
    references.Add(absl::StrJoin(item.extract(), "\n"));
  }
  return references;
}

absl::Status CheckScorable(const v1::CaseResult& result,
                           const Scoring& scoring) {
  if (scoring.NeedsSummaries() && result.references().empty()) {
    return absl::InvalidArgumentError(
        "it has no references and no extract; import the corpus with a summary "
        "for every case");
  }
  if (scoring.Has(kAnswersKept) && result.answers().empty() &&
      result.evidence().empty()) {
    return absl::InvalidArgumentError(
        "it has no answers and no evidence; import the corpus with one of them "
        "for every case");
  }
  return absl::OkStatus();
}

// What the systems share of one case.
class CaseScorer {
 public:
  explicit CaseScorer(const Evaluator& evaluator)
      : evaluator_(evaluator), scoring_(evaluator.scoring) {}

  // Views both.
  absl::Status Read(const v1::Case& item, const Strings& references) {
    references_.assign(references.begin(), references.end());
    answers_.assign(item.answers().begin(), item.answers().end());
    evidence_.assign(item.evidence().begin(), item.evidence().end());
    if (evaluator_.cut) {
      task_.budget = {Budget::kWords,
                      static_cast<double>(WordsAtCut(item, *evaluator_.cut))};
    }
    language_ = item.language();
    if (!scoring_.Has(kSentenceRecall) &&
        std::ranges::all_of(evaluator_.systems, &System::predictions)) {
      return absl::OkStatus();
    }
    PITH_ASSIGN_OR_RETURN(Input input, InputOf(item));
    input.references = references_;
    PITH_ASSIGN_OR_RETURN(document_, Analyze(input, evaluator_.limits));
    if (!scoring_.Has(kSentenceRecall)) return absl::OkStatus();
    const std::vector<std::string> extract(item.extract().begin(),
                                           item.extract().end());
    PITH_ASSIGN_OR_RETURN(
        labels_, LabelSentences(document_, extract, evaluator_.label_budget));
    return absl::OkStatus();
  }

  absl::Status Score(const System& system, const std::string& id,
                     v1::ScoredSummary& out) {
    PITH_ASSIGN_OR_RETURN(Candidate candidate,
                          system.predictions
                              ? LookUp(system, id)
                              : Extract(document_, system.method, task_));
    std::span<const rouge::Score> by_words;
    if (!scoring_.options.metrics.empty()) {
      PITH_ASSIGN_OR_RETURN(
          by_words, scorer_.Compare(candidate.text, references_, language_));
    }
    auto next = by_words.begin();
    for (const std::string& metric : scoring_.spelled_out.metrics()) {
      Write(metric == kAnswersKept      ? AnswersKept(candidate)
            : metric == kSentenceRecall ? SentenceRecall(system, candidate)
                                        : *next++,
            *out.add_scores());
    }
    out.set_words(CountWords(candidate.text));
    out.set_summary(std::move(candidate.text));
    return absl::OkStatus();
  }

 private:
  rouge::Score AnswersKept(const Candidate& candidate) const {
    const double kept = rouge::AnswersKept(candidate.text, answers_, evidence_);
    return {kept, kept, kept};
  }

  rouge::Score SentenceRecall(const System& system,
                              const Candidate& candidate) const {
    const std::vector<uint32_t> held =
        system.predictions ? SentencesQuoted(document_, candidate.text)
                           : candidate.sentences;
    return scoring_.ScoreOf(CountLabelled(held, labels_));
  }

  const Evaluator& evaluator_;
  const Scoring& scoring_;
  Task task_ = evaluator_.task;
  RougeScorer scorer_ = scoring_.NewScorer();
  std::vector<std::string_view> references_;
  std::vector<std::string_view> answers_;
  std::vector<std::string_view> evidence_;
  std::string_view language_;
  Document document_;
  std::vector<uint32_t> labels_;
};

}  // namespace

absl::StatusOr<v1::CaseResult> Evaluator::Evaluate(const v1::Case& item) const {
  v1::CaseResult result;
  result.set_id(item.id());
  result.set_query(item.query());
  *result.mutable_references() = ReferencesOf(item);
  *result.mutable_answers() = item.answers();
  *result.mutable_evidence() = item.evidence();
  PITH_RETURN_IF_ERROR(CheckScorable(result, scoring));
  CaseScorer scorer(*this);
  PITH_RETURN_IF_ERROR(scorer.Read(item, result.references()));
  for (const System& system : systems) {
    PITH_RETURN_IF_ERROR(
        scorer.Score(system, item.id(), *result.add_systems()));
  }
  return result;
}

}  // namespace pith
