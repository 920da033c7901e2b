#include "engine/methods/neural/meaning.h"

#include <cmath>

#include "engine/net/matrix.h"
#include "engine/text/words/content.h"
#include "engine/text/words/vectors.h"
#include "engine/wide.h"

namespace pith {
namespace {

using Direction = Meaning::Direction;

void AddVector(const int8_t* __restrict vector, float weight, Direction& sum) {
#pragma omp simd
  for (size_t n = 0; n < sum.size(); ++n) sum[n] += weight * vector[n];
}

float Cosine(const Direction& a, const Direction& b) {
  return Dot(a.data(), b.data(), a.size());
}

Direction DirectionOf(Direction sum) {
  const float scale = 1 / std::sqrt(Cosine(sum, sum) + 1);
  for (float& component : sum) component *= scale;
  return sum;
}

PITH_WIDE Direction TopicOf(const Profile& profile) {
  const int8_t* vectors = WordVectors();
  Direction sum{};
  for (size_t id = 0; id < profile.terms.size(); ++id) {
    const uint16_t row = profile.document.terms[id].vector;
    AddVector(vectors + row * kVectorWidth,
              profile.terms[id].sentences * Rarity(row), sum);
  }
  return DirectionOf(sum);
}

PITH_WIDE Direction DirectionOf(const Document& document,
                                std::span<const Token> tokens) {
  const int8_t* vectors = WordVectors();
  Direction sum{};
  for (const Token& token : tokens) {
    // A function word is taken as row 0, which costs less than a branch.
    const uint16_t row = document.terms[token.term].vector * IsContent(token);
    AddVector(vectors + row * kVectorWidth, Rarity(row), sum);
  }
  return DirectionOf(sum);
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
