// What is left of a budget while a summary is filled.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "engine/text/document.h"
#include "engine/text/passage.h"
#include "pith/budget.h"

namespace pith {

// How a summary is written, which decides what each sentence costs.
struct SummaryLayout {
  Dateline dateline = Dateline::kTrim;
  // Whether each source's sentences stand under its title, after a blank line.
  bool grouped = false;
};

// Copies are cheap, and for one thread.
class RemainingBudget {
 public:
  RemainingBudget(const Document& document, const Budget& budget,
                  SummaryLayout layout = {});

  // Whether the budget is a count of sentences, of whatever length.
  bool counts_sentences() const { return unit_ == Budget::kSentences; }
  bool counts_tokens() const { return unit_ == Budget::kTokens; }
  SummaryLayout layout() const { return layout_; }
  // In the unit of Cost().
  int64_t left() const { return left_; }
  // Roughly how many words the rest of the summary will have.
  float ExpectedWords() const;

  // What a sentence's line takes, with its title if that is not yet paid for.
  // Tokens are counted at the first call.
  int64_t Cost(uint32_t sentence) const;
  // The same without the title, and with one token for each word.
  int64_t LeastCost(uint32_t sentence) const;
  bool MayFit(uint32_t sentence) const { return LeastCost(sentence) <= left_; }
  bool Fits(uint32_t sentence) const {
    return MayFit(sentence) && Cost(sentence) <= left_;
  }
  void Take(uint32_t sentence);

  // Whether the whole text fits, less its repeats.
  bool HoldsAll() const;

  // By how much a finished summary is over the whole budget, if it is.
  int64_t Excess(std::string_view summary) const;

 private:
  int64_t Measure(std::string_view text) const;

  const Document* document_;
  SummaryLayout layout_;
  Budget::Unit unit_;  // Never kRatio.
  int64_t whole_;
  int64_t left_;
  const TokenCounter* tokenizer_;
  // By sentence, and 0 until they are counted.
  std::shared_ptr<std::vector<uint32_t>> tokens_;
  // By source: what is still to be paid for its title. Empty unless grouped.
  std::vector<uint32_t> title_costs_;
};

}  // namespace pith
