#include "pith/summarizer.h"

#include <utility>

#include <fmt/format.h>

#include "engine/locator.h"
#include "engine/methods/table.h"
#include "engine/quote.h"
#include "engine/status.h"
#include "engine/summarize.h"
#include "engine/text/analyze.h"

namespace pith {
namespace {

// A method and a model as one spec.
absl::StatusOr<std::string> SpecOf(std::string_view method,
                                   std::string_view model) {
  if (model.empty()) return std::string(method);
  if (model.contains(',')) {
    return absl::InvalidArgumentError(fmt::format(
        "bad model {}; write NAME, NAME@VERSION or NAME@ALIAS", Quote(model)));
  }
  return fmt::format("{}{}model={}", method.empty() ? "hmm" : method,
                     method.contains(':') ? ',' : ':', model);
}

SummarySentence Scored(Pick pick, const Ranking& ranking, Locator& locator) {
  SummarySentence sentence{
      locator.Locate(pick.sentence, std::move(pick.passage))};
  sentence.score = ranking.scores[pick.sentence];
  sentence.rank = pick.rank;
  sentence.truncated = pick.truncated;
  if (!ranking.relevance.empty()) {
    sentence.relevance = ranking.relevance[pick.sentence];
  }
  return sentence;
}

Explanation Explain(const Document& document, Selection& selection,
                    Dateline dateline, OffsetUnit unit) {
  Explanation explanation{.reasons = std::move(selection.ranking.reasons)};
  Locator locator(document, unit);
  for (uint32_t i = 0; i < document.sentences.size(); ++i) {
    explanation.sentences.push_back(Scored(
        {i, PassageOf(document, i, dateline)}, selection.ranking, locator));
  }
  for (const Pick& pick : selection.picks) {
    explanation.sentences[pick.sentence].rank = pick.rank;
  }
  for (const auto& [weight, terms] : selection.ranking.topics) {
    explanation.topics.push_back({.weight = weight});
    for (const TermId term : terms) {
      explanation.topics.back().terms.push_back(Spelling(document, term));
    }
  }
  return explanation;
}

}  // namespace

absl::StatusOr<Summarizer> Summarizer::Create(
    const SummarizerOptions& options) {
  PITH_ASSIGN_OR_RETURN(const std::string spec,
                        SpecOf(options.method, options.model));
  PITH_ASSIGN_OR_RETURN(Method method,
                        MakeMethod(spec, {.find_model = options.find_model,
                                          .limits = options.method_limits}));
  Summarizer summarizer;
  summarizer.method_ = std::make_shared<Method>(std::move(method));
  summarizer.limits_ = options.limits;
  return summarizer;
}

absl::StatusOr<Summary> Summarizer::Summarize(
    std::span<const Text> texts, const SummaryOptions& options) const {
  PITH_ASSIGN_OR_RETURN(const Document document,
                        Analyze({.texts = {texts.begin(), texts.end()},
                                 .language = options.language,
                                 .query = options.query},
                                limits_));
  const Task task{.budget = options.budget,
                  .explain = options.explain,
                  .stopped = options.stopped,
                  .grouped = options.group_by_source,
                  .min_relevance = options.min_relevance,
                  .rerank = options.rerank,
                  .query = options.query};
  PITH_ASSIGN_OR_RETURN(Selection selection,
                        pith::Summarize(document, *method_, task));

  Summary summary{.text = std::move(selection.text),
                  .language = document.language};
  if (options.explain) {
    summary.explanation =
        Explain(document, selection, method_->dateline, options.offset_unit);
  }
  Locator locator(document, options.offset_unit);
  summary.sentences.reserve(selection.picks.size());
  for (Pick& pick : selection.picks) {
    summary.sentences.push_back(
        Scored(std::move(pick), selection.ranking, locator));
  }
  return summary;
}

const std::string& Summarizer::method() const { return method_->name; }
const Model& Summarizer::model() const { return method_->model; }

}  // namespace pith
