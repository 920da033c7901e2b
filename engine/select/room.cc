#include "engine/select/room.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace pith {
namespace {

constexpr uint32_t kUnlimited = std::numeric_limits<uint32_t>::max();

}  // namespace

Room::Room(const Document& document, const Budget& budget, Dateline dateline)
    : document_(&document),
      dateline_(dateline),
      unit_(budget.unit),
      left_(std::min<double>(budget.amount, kUnlimited)) {
  if (unit_ == Budget::kRatio) {
    // The nudge rounds 0.7 of 45 up, as it would on paper.
    const double share = budget.amount * document.sentences.size() + 1e-9;
    unit_ = Budget::kSentences;
    left_ = std::max<int64_t>(1, std::llround(share));
  }
  // Each line pays for a line break, and the last has none.
  if (unit_ == Budget::kCharacters) ++left_;
}

float Room::ExpectedWords() const {
  constexpr float kWordsInSentence = 24;
  constexpr float kCharactersInWord = 6;
  if (unit_ == Budget::kSentences) return left_ * kWordsInSentence;
  if (unit_ == Budget::kWords) return left_;
  return left_ / kCharactersInWord;
}

Length Room::LongestLine() const {
  Length length{.words = kUnlimited, .characters = kUnlimited};
  if (unit_ == Budget::kWords) length.words = left_;
  if (unit_ == Budget::kCharacters) length.characters = left_ - 1;
  return length;
}

int64_t Room::Cost(uint32_t sentence) const {
  if (counts_sentences()) return 1;
  const Length length = LengthOf(*document_, sentence, dateline_);
  return unit_ == Budget::kWords ? length.words : length.characters + 1;
}

bool Room::HoldsAll() const {
  int64_t cost = 0;
  for (uint32_t i = 0; i < document_->sentences.size() && cost <= left_; ++i) {
    if (!(document_->sentences[i].flags & kRepeat)) cost += Cost(i);
  }
  return cost <= left_;
}

}  // namespace pith
