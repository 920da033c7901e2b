#include "engine/methods/neural/meaning.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/net/matrix.h"
#include "engine/text/words/content.h"
#include "engine/text/words/vectors.h"
#include "engine/wide.h"

namespace pith {
namespace {

using Direction = Meaning::Direction;

float Cosine(const Direction& a, const Direction& b) {
  return Dot(a.data(), b.data(), a.size());
}

// Of up to 65,536 word vectors. Whole numbers add faster than floats.
class VectorSum {
 public:
  // Weighs the vector by the logarithm of its rank, and by a factor up to 16.
  void Add(uint16_t row, uint32_t factor = 1) {
    const int8_t* __restrict vector = vectors_ + row * kVectorWidth;
    const auto weight = static_cast<int16_t>(factor * std::bit_width(row | 1u));
#pragma omp simd
    for (size_t n = 0; n < Meaning::kWidth; ++n) {
      sums_[n] += static_cast<int16_t>(weight * vector[n]);
    }
  }

  Direction direction() const {
    Direction direction;
    std::ranges::copy(sums_, direction.begin());
    const float scale = 1 / std::sqrt(Cosine(direction, direction) + 1);
    for (float& component : direction) component *= scale;
    return direction;
  }

 private:
  const int8_t* const vectors_ = WordVectors();
  std::array<int32_t, Meaning::kWidth> sums_{};
};

PITH_WIDE Direction TopicOf(const Profile& profile) {
  VectorSum sum;
  for (size_t id = 0; id < profile.terms.size(); ++id) {
    sum.Add(profile.document.terms[id].vector,
            std::min(profile.terms[id].sentences, 16u));
  }
  return sum.direction();
}

PITH_WIDE Direction DirectionOf(const Document& document,
                                std::span<const Token> tokens) {
  VectorSum sum;
  for (const Token& token :
       tokens.first(std::min<size_t>(tokens.size(), 1000))) {
    // A function word is taken as row 0, which costs less than a branch.
    sum.Add(document.terms[token.term].vector * IsContent(token));
  }
  return sum.direction();
}

}  // namespace

Meaning::Meaning(const Profile& profile)
    : document_(profile.document),
      topic_(TopicOf(profile)),
      opening_(Of(document_.TokensOf(document_.sentences.front()))) {}

Direction Meaning::Of(std::span<const Token> tokens) const {
  return DirectionOf(document_, tokens);
}

Direction Meaning::Of(TermId term) const {
  const Token token{.term = term};
  return Of({&token, 1});
}

float Meaning::Topicality(const Direction& direction) const {
  return Cosine(direction, topic_);
}

float Meaning::LikenessToOpening(const Direction& direction) const {
  return Cosine(direction, opening_);
}

}  // namespace pith
