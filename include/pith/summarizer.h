// Picks the sentences that matter out of a text.
//
//   const pith::Summarizer summarizer = pith::Summarizer::Create().value();
//   std::cout << summarizer.Summarize({.text = article}).value().text;
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <absl/status/statusor.h>

#include "pith/budget.h"
#include "pith/limits.h"
#include "pith/model.h"
#include "pith/reranker.h"
#include "pith/summary.h"
#include "pith/text.h"

namespace pith {

struct Method;

struct SummarizerOptions {
  // A method with its options, such as "lead" or "nmf:rank=5". If empty, "hmm"
  // with the model "default".
  std::string_view method;
  // Short for the method "hmm:model=...".
  std::string_view model;
  // Finds the model that the method names. Called at most once, by Create.
  std::function<absl::StatusOr<Model>(std::string_view reference)> find_model =
      Model::BuiltIn;
  TextLimits limits;
  MethodLimits method_limits;
};

struct SummaryOptions {
  Budget budget;
  // A question, keywords or a topic. The summary is then what answers it.
  std::string_view query;
  std::string_view language;  // ISO 639-1. If empty, it is identified.
  OffsetUnit offset_unit = OffsetUnit::kBytes;
  bool explain = false;  // Takes some hundred numbers for each sentence.
  // With a query, makes the summary empty unless some sentence has at least
  // this relevance.
  float min_relevance = 0;
  // Puts each text's sentences under its title, with a blank line between
  // texts. The titles count toward the budget.
  bool group_by_source = false;
  // With a query, has its say on the order of the best sentences.
  Reranker rerank;
  // Polled between steps of long work. Once true, it must stay true.
  std::function<bool()> stopped = [] { return false; };
};

// Cheap to copy, and safe to share between threads.
class Summarizer {
 public:
  // Fails with InvalidArgument for an unknown method or option, or with what
  // find_model returns.
  static absl::StatusOr<Summarizer> Create(
      const SummarizerOptions& options = {});

  // One summary of all the texts. Fails with InvalidArgument for a bad option,
  // invalid UTF-8 or input past a limit, and with Cancelled once stopped.
  absl::StatusOr<Summary> Summarize(std::span<const Text> texts,
                                    const SummaryOptions& options = {}) const;
  absl::StatusOr<Summary> Summarize(const Text& text,
                                    const SummaryOptions& options = {}) const {
    return Summarize(std::span(&text, 1), options);
  }

  const std::string& method() const;  // Its name, without options.
  const Model& model() const;         // Empty for a method without one.

 private:
  Summarizer() = default;

  std::shared_ptr<const Method> method_;
  TextLimits limits_;
};

}  // namespace pith
