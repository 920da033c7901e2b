// What each of a few sentences would add to a summary.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/model/constants.h"

namespace pith {

struct Candidate {
  static constexpr uint32_t kNone = ~0u;

  uint32_t sentence;
  float words;
  float weight;    // Of its posterior and its readability.
  float dangling;  // A further factor, unless the sentence before is taken.
  // Its distinct grams are Coverage::grams[begin, end): terms, then bigrams,
  // then its speaker and its section.
  uint32_t begin, terms_end, end;
  uint32_t previous = kNone, next = kNone;  // Its neighbours, if candidates.
};

struct Coverage {
  std::vector<Candidate> candidates;  // The likeliest first.
  std::vector<uint32_t> grams;        // Indices into `values`.
  std::vector<float> values;          // Of the grams.
  std::vector<float> kept;            // Of each value, once covered.
  std::vector<uint8_t> is_content;    // Of the terms.
  float summary_words = 0;            // The length of a person's summary.
  // Whether each word has a price. If not, worth is divided by length.
  bool priced = false;
  Constants constants;
};

}  // namespace pith
