#include "server/services/evaluation/evaluator.h"

#include <algorithm>
#include <string>
#include <utility>

#include <absl/strings/str_join.h>
#include <fmt/core.h>

#include "engine/quote.h"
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
        folded.find(PassageOf(document, i, Dateline::kTrim).text) !=
            folded.npos) {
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

absl::StatusOr<Strings> ReferencesOf(const v1::Case& item) {
  Strings references = item.references();
  if (!references.empty()) return references;
  if (item.extract().empty()) {
    return absl::InvalidArgumentError(
        "it has no references and no extract; import the corpus with a summary "
        "for every case");
  }
  references.Add(absl::StrJoin(item.extract(), "\n"));
  return references;
}

// What the systems share of one case.
class CaseScorer {
 public:
  explicit CaseScorer(const Evaluator& evaluator)
      : evaluator_(evaluator), scoring_(evaluator.scoring) {}

  // Views both.
  absl::Status Read(const v1::Case& item, const Strings& references) {
    references_.assign(references.begin(), references.end());
    language_ = item.language();
    if (!scoring_.sentence_recall &&
        std::ranges::all_of(evaluator_.systems, &System::predictions)) {
      return absl::OkStatus();
    }
    PITH_ASSIGN_OR_RETURN(Input input, InputOf(item));
    input.references = references_;
    PITH_ASSIGN_OR_RETURN(document_, Analyze(input, evaluator_.limits));
    if (!scoring_.sentence_recall) return absl::OkStatus();
    const std::vector<std::string> extract(item.extract().begin(),
                                           item.extract().end());
    PITH_ASSIGN_OR_RETURN(
        labels_, LabelSentences(document_, extract, evaluator_.label_budget));
    return absl::OkStatus();
  }

  absl::Status Score(const System& system, const std::string& id,
                     v1::ScoredSummary& out) {
    PITH_ASSIGN_OR_RETURN(Candidate candidate,
                          system.predictions ? LookUp(system, id)
                                             : Extract(document_, system.method,
                                                       evaluator_.task));
    PITH_ASSIGN_OR_RETURN(
        const auto by_words,
        scorer_.Compare(candidate.text, references_, language_));
    std::vector<rouge::Score> scores(by_words.begin(), by_words.end());
    if (const std::optional<int> place = scoring_.sentence_recall) {
      if (system.predictions) {
        candidate.sentences = SentencesQuoted(document_, candidate.text);
      }
      scores.insert(
          scores.begin() + *place,
          scoring_.ScoreOf(CountLabelled(candidate.sentences, labels_)));
    }
    for (const rouge::Score& score : scores) Write(score, *out.add_scores());
    out.set_words(CountWords(candidate.text));
    out.set_summary(std::move(candidate.text));
    return absl::OkStatus();
  }

 private:
  const Evaluator& evaluator_;
  const Scoring& scoring_;
  RougeScorer scorer_ = scoring_.NewScorer();
  std::vector<std::string_view> references_;
  std::string_view language_;
  Document document_;
  std::vector<uint32_t> labels_;
};

}  // namespace

absl::StatusOr<v1::CaseResult> Evaluator::Evaluate(const v1::Case& item) const {
  v1::CaseResult result;
  result.set_id(item.id());
  PITH_ASSIGN_OR_RETURN(*result.mutable_references(), ReferencesOf(item));
  CaseScorer scorer(*this);
  PITH_RETURN_IF_ERROR(scorer.Read(item, result.references()));
  for (const System& system : systems) {
    PITH_RETURN_IF_ERROR(
        scorer.Score(system, item.id(), *result.add_systems()));
  }
  return result;
}

}  // namespace pith
