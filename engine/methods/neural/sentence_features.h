// What the sentence net sees. A change here needs a new model file format.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>

#include "engine/methods/neural/profile.h"

namespace pith {

inline constexpr size_t kSentenceInputs = 48;
using SentenceFeatures = std::array<float, kSentenceInputs>;

// `budget` is the length of the summary, in words.
SentenceFeatures DescribeSentence(const Profile& profile, float budget,
                                  uint32_t sentence);

// Their names, in the same order. The profile only lends a sentence to look at.
std::array<std::string_view, kSentenceInputs> SentenceFeatureNames(
    const Profile& profile);

// Calls visit(hash, share) for each lexicon entry that adds to the logit.
void ForEachEntry(const Document& document, uint32_t index, auto visit) {
  const std::span tokens = document.TokensOf(document.sentences[index]);
  if (tokens.empty()) return;
  const float share = 1 / std::sqrt(static_cast<float>(tokens.size()));
  for (const Token& token : tokens)
    visit(document.terms[token.term].hash, share);
  // The opening word has an entry of its own.
  visit(document.terms[tokens.front().term].hash >> 13, 0.5f);
}

}  // namespace pith
