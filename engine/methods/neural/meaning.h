// What the word vectors say of a text's sentences and terms.
#pragma once

#include <array>
#include <span>

#include "engine/methods/neural/profile.h"

namespace pith {

class Meaning {
 public:
  // The first components of the word vectors, which say the most.
  static constexpr size_t kWidth = 16;

  // Of length 1, or all zeros where no word has a vector.
  using Direction = std::array<float, kWidth>;

  explicit Meaning(const Profile& profile);

  // The rarer a word is, the more it counts.
  Direction Of(std::span<const Token> tokens) const;
  Direction Of(TermId term) const;

  // Cosines with the whole text, and with its first sentence.
  float Topicality(const Direction& direction) const;
  float LikenessToOpening(const Direction& direction) const;

  // As a net's inputs, each with a deviation near 1.
  static void Write(const Direction& direction, float* __restrict inputs) {
    for (size_t n = 0; n < kWidth; ++n) inputs[n] = 4 * direction[n];
  }

 private:
  const Document& document_;
  Direction topic_;
  Direction opening_;
};

}  // namespace pith
