#include "engine/select/remaining_budget.h"

#include <algorithm>
#include <cmath>

#include "engine/text/characters.h"
#include "engine/text/words/words.h"

namespace pith {

RemainingBudget::RemainingBudget(const Document& document, const Budget& budget,
                                 SummaryLayout layout)
    : document_(&document),
      layout_(layout),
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
  if (!layout.grouped || counts_sentences()) return;
  // The first source has no blank line.
  left_ += unit_ == Budget::kCharacters;
  for (const Source& source : document.sources) {
    const std::string title = FoldSpaces(source.title_text);
    title_costs_.push_back(Measure(title.empty() ? "\n" : "\n" + title + "\n"));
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
  const int64_t title =
      title_costs_.empty()
          ? 0
          : title_costs_[document_->sentences[sentence].source];
  if (unit_ != Budget::kTokens) return title + LeastCost(sentence);
  uint32_t& tokens = (*tokens_)[sentence];
  if (tokens == 0) {
    tokens = tokenizer_->Count(
        LineOf(PassageOf(*document_, sentence, layout_.dateline)) + '\n');
  }
  return title + tokens;
}

void RemainingBudget::Take(uint32_t sentence) {
  left_ -= Cost(sentence);
  if (!title_costs_.empty())
    title_costs_[document_->sentences[sentence].source] = 0;
}

int64_t RemainingBudget::LeastCost(uint32_t sentence) const {
  if (counts_sentences()) return 1;
  const Length length = LengthOf(*document_, sentence, layout_.dateline);
  return unit_ == Budget::kCharacters ? length.characters + 1 : length.words;
}

bool RemainingBudget::HoldsAll() const {
  const std::vector<Sentence>& sentences = document_->sentences;
  // The first pass spares a long text the counting of its tokens.
  int64_t least = 0;
  for (uint32_t i = 0; i < sentences.size() && least <= left_; ++i) {
    if (!(sentences[i].flags & kRepeat)) least += LeastCost(i);
  }
  if (least > left_) return false;
  RemainingBudget trial = *this;
  for (uint32_t i = 0; i < sentences.size() && trial.left_ >= 0; ++i) {
    if (!(sentences[i].flags & kRepeat)) trial.Take(i);
  }
  return trial.left_ >= 0;
}

int64_t RemainingBudget::Excess(std::string_view summary) const {
  return counts_sentences() ? 0
                            : std::max<int64_t>(0, Measure(summary) - whole_);
}

int64_t RemainingBudget::Measure(std::string_view text) const {
  if (unit_ == Budget::kWords) return CountWords(text);
  return counts_tokens() ? tokenizer_->Count(text) : CountCharacters(text);
}

}  // namespace pith
