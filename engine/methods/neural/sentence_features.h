// What the sentence net sees.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <string_view>

#include "engine/methods/neural/profile.h"

namespace pith {

std::span<const std::string_view> SentenceInputs();

// Writes a value for each. `budget` is the length of the summary, in words.
void DescribeSentence(const Profile& profile, float budget, uint32_t sentence,
                      float* row);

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
