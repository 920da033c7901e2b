// How like a query each sentence is in meaning, by the word vectors.
#pragma once

#include <vector>

#include "engine/net/matrix.h"
#include "engine/query/matches.h"

namespace pith {

// A *nearness* is the likeness of each of the query's terms to the nearest word
// of a span, as a mean weighted by idf. Where words have no vectors, it is the
// share of the terms that the span has.
struct Likeness {
  float cosine;  // Of the span's vector and the query's.
  float nearness;
  float titled_nearness;     // With the span's titles.
  float unmatched_nearness;  // What the terms that both lack add to that.
};

struct Likenesses {
  static constexpr size_t kProducts = 32;

  explicit Likenesses(const Matches& matches);

  std::vector<Likeness> sentences;
  std::vector<Likeness> paragraphs;
  // For each sentence, the first terms of its cosine's sum. It has no columns
  // in a very long text.
  Matrix products;
};

}  // namespace pith
