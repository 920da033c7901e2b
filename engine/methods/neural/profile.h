// What the neural model counts in a document before it scores anything.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/text/document.h"

namespace pith {

// An index into Profile::bigram_counts.
using BigramId = uint32_t;

struct TermProfile {
  uint32_t count = 0;
  uint32_t names = 0;      // Occurrences as a name.
  uint32_t sentences = 0;  // That hold it as a content word.
  uint32_t first_sentence = 0;
  uint32_t last_sentence = ~0u;
  uint32_t before = 0;  // The least of its sentences'.
  bool in_title = false;
  bool in_query = false;
  bool in_heading = false;
};

struct SentenceProfile {
  uint32_t before;   // Words ahead of it in its own source.
  float centrality;  // The cosine of its content terms with all others'.
};

// Each sentence's distinct content terms.
struct ContentTerms {
  std::span<const TermId> Of(size_t sentence) const {
    return {terms.data() + begins[sentence],
            terms.data() + begins[sentence + 1]};
  }

  std::vector<TermId> terms;
  std::vector<uint32_t> begins;
};

struct Profile {
  explicit Profile(const Document& document);

  // The words of the sentence's heading, unless that is just the text's title.
  std::span<const Token> HeadingOf(uint32_t sentence) const;

  // In deviations from the document's mean.
  float RelativeCentrality(uint32_t sentence) const {
    return (sentences[sentence].centrality - mean_centrality) *
           centrality_scale;
  }

  const Document& document;
  float words = 0;
  uint32_t sections = 0;  // That have sentences.
  std::vector<TermProfile> terms;
  // By token: the bigram that it ends, or at a sentence's start 0, which has
  // a count of 0.
  std::vector<BigramId> bigrams;
  std::vector<uint32_t> bigram_counts;
  std::vector<SentenceProfile> sentences;
  ContentTerms content;
  double mean_centrality = 0;
  double centrality_scale = 0;
};

}  // namespace pith
