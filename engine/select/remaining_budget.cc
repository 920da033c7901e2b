#include "engine/select/remaining_budget.h"

#include <algorithm>
#include <cmath>

#include "engine/text/characters.h"
#include "engine/text/words/words.h"

namespace pith {

RemainingBudget::RemainingBudget(const Document& document, const Budget& budget,
                                 Dateline dateline)
    : document_(&document),
      dateline_(dateline),
      unit_(budget.unit),
      whole_(std::min<double>(budget.amount, UINT32_MAX)),
      tokenizer_(budget.tokenizer.get()) {
  if (unit_ == Budget::kRatio) {
    // The nudge rounds 0.7 of 45 up, as it would on paper.
    const double share = budget.amount * document.sentences.size() + 1e-9;
    unit_ = Budget::kSentences;
    whole_ = std::max<int64_t>(1, std::llround(share));
  }
  // Each line pays for a line break, and the last has none.
  left_ = whole_ + (unit_ == Budget::kCharacters);
  if (unit_ == Budget::kTokens) {
    tokens_ =
        std::make_shared<std::vector<uint32_t>>(document.sentences.size());
  }
}

float RemainingBudget::ExpectedWords() const {
  constexpr float kWordsInSentence = 24;
  constexpr float kCharactersInWord = 6;
  constexpr float kTokensInWord = 1.3f;
  if (unit_ == Budget::kSentences) return left_ * kWordsInSentence;
  if (unit_ == Budget::kCharacters) return left_ / kCharactersInWord;
  if (unit_ == Budget::kTokens) return left_ / kTokensInWord;
  return left_;
}

int64_t RemainingBudget::Cost(uint32_t sentence) const {
  if (unit_ != Budget::kTokens) return LeastCost(sentence);
  uint32_t& tokens = (*tokens_)[sentence];
  if (tokens == 0) {
    tokens = tokenizer_->Count(
        LineOf(PassageOf(*document_, sentence, dateline_)) + '\n');
  }
  return tokens;
}

int64_t RemainingBudget::LeastCost(uint32_t sentence) const {
  if (counts_sentences()) return 1;
  const Length length = LengthOf(*document_, sentence, dateline_);
  return unit_ == Budget::kCharacters ? length.characters + 1 : length.words;
}

bool RemainingBudget::HoldsAll() const {
  const auto holds_all = [&](auto cost_of) {
    int64_t cost = 0;
    const std::vector<Sentence>& sentences = document_->sentences;
    for (uint32_t i = 0; i < sentences.size() && cost <= left_; ++i) {
      if (!(sentences[i].flags & kRepeat)) cost += (this->*cost_of)(i);
    }
    return cost <= left_;
  };
  return holds_all(&RemainingBudget::LeastCost) &&
         holds_all(&RemainingBudget::Cost);
}

int64_t RemainingBudget::Excess(std::string_view summary) const {
  if (counts_sentences()) return 0;
  const int64_t size = unit_ == Budget::kWords    ? CountWords(summary)
                       : unit_ == Budget::kTokens ? tokenizer_->Count(summary)
                                                  : CountCharacters(summary);
  return std::max<int64_t>(0, size - whole_);
}

}  // namespace pith
