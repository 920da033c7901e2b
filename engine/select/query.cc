#include "engine/select/query.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pith {

std::vector<float> QueryEvidence(const Document& document) {
  if (document.query.empty()) return {};
  const size_t count = document.sentences.size();
  std::vector<float> weight(document.terms.size());
  std::vector<uint32_t> seen(document.terms.size()),
      holders(document.terms.size());
  for (uint32_t i = 0; i < count; ++i)
    for (const Token& token : document.TokensOf(document.sentences[i]))
      if (std::exchange(seen[token.term], i + 1) != i + 1)
        ++holders[token.term];
  for (const Token& token : document.query)
    if (!(token.flags & kFunctionWord))
      weight[token.term] = std::log(1 + (count - holders[token.term] + 0.5f) /
                                            (holders[token.term] + 0.5f));
  std::ranges::fill(seen, 0);
  std::vector<float> match(count);
  for (uint32_t i = 0; i < count; ++i)
    for (const Token& token : document.TokensOf(document.sentences[i]))
      if (std::exchange(seen[token.term], i + 1) != i + 1)
        match[i] += weight[token.term];
  const float most = std::ranges::max(match);
  if (most == 0) return {};
  for (float& value : match) value *= 4 / most;
  return match;
}

}  // namespace pith
