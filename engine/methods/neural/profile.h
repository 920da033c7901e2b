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
  uint16_t flags = 0;   // The WordFlag bits of any of its uses.
  bool in_title = false;
  bool in_query = false;
  bool in_heading = false;
};

// Those of a sentence's properties that depend on the sentences around it.
struct SentenceProfile {
  uint32_t before;     // Words ahead of it in its own source.
  uint32_t paragraph;  // Those ahead of it in its own source.
  uint32_t paragraph_size;
  uint32_t section;  // Those with sentences ahead of it, in all sources.
  uint32_t section_size;
  uint32_t since_heading;  // Sentences; the source's start counts as a heading.
  uint32_t content_terms;  // Distinct ones.
  uint32_t title_terms;    // Those of them that its source's title has.
  uint32_t query_terms;    // Those that the query has.
  uint32_t new_terms;      // Those that it is first to use.
  uint32_t lone_terms;     // Those that no other sentence uses.
  uint32_t shared_with_previous;
  float centrality;  // The cosine of its content terms with all others'.
  float relative_centrality;  // In deviations from the document's mean.
  float spread;           // The sum of log(sentences) over its content terms.
  float new_spread;       // The same, over its new terms.
  float new_name_spread;  // The same, over those of them that are names.
  float reach;  // Over its content terms, the sentences until their last use.
  float lateness;  // The share of its terms' other uses that are behind it.
  float echo;      // The share of its recurring terms that a source opens with.
};

struct Profile {
  explicit Profile(const Document& document);

  // The words of the sentence's heading, unless that is just the text's title.
  std::span<const Token> HeadingOf(uint32_t sentence) const;

  const Document& document;
  float words = 0;
  uint32_t sections = 0;  // That have sentences.
  std::vector<TermProfile> terms;
  // By token: the bigram that it ends, or at a sentence's start 0, which has
  // a count of 0.
  std::vector<BigramId> bigrams;
  std::vector<uint32_t> bigram_counts;
  std::vector<SentenceProfile> sentences;
  std::vector<uint32_t> title_sizes;  // By source: distinct content terms.
};

}  // namespace pith
