// What a query's own words say of the answer that it wants. Only English is
// understood: for any other query, nothing is known.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "engine/text/document.h"

namespace pith {

struct Wording {
  enum Kind { kOther, kWhen, kHowMany, kWho, kWhere };

  explicit Wording(const Document& document);

  bool english;
  Kind kind = kOther;
  // The hash of its question word, with the word after "how", "what" or
  // "which"; or 0 if it has none.
  uint32_t question = 0;
  // The request lexicon's entries and their shares.
  std::vector<std::pair<uint32_t, float>> entries;
};

}  // namespace pith
