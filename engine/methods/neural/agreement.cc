#include "engine/methods/neural/agreement.h"

#include <utility>

#include "engine/text/words/content.h"

namespace pith {
namespace {

struct Holders {
  uint32_t count = 0;
  uint32_t last = ~0u;
};

// For each id that id_at(token) gives, the sources that have it.
std::vector<Holders> CountSources(const Document& document, size_t ids,
                                  auto id_at) {
  std::vector<Holders> sources(ids);
  for (const Sentence& sentence : document.sentences) {
    for (uint32_t n = 0; n < sentence.token_count; ++n) {
      auto& [count, last] = sources[id_at(sentence.first_token + n)];
      count += std::exchange(last, sentence.source) != sentence.source;
    }
  }
  return sources;
}

}  // namespace

void ValueAgreement(const Pool& pool, float weight, GramValues& values) {
  // Sources of a sentence or two, such as reviews, the nets know by themselves.
  constexpr size_t kLeastSentences = 3;
  const Document& document = pool.profile.document;
  const std::vector<Token>& tokens = document.tokens;
  const float others = document.sources.size() - 1;
  if (others == 0 ||
      document.sentences.size() <= kLeastSentences * document.sources.size())
    return;

  // The more articles there are, the more their agreement says.
  const float step = weight * others / (others + 2);
  const auto blend = [&](std::span<const Gram> grams,
                         std::vector<float>& gram_values, size_t ids,
                         auto id_at, auto has_content) {
    const std::vector<Holders> sources = CountSources(document, ids, id_at);
    for (size_t n = 0; n < grams.size(); ++n) {
      if (!has_content(grams[n].token)) continue;
      const float agreement =
          (sources[id_at(grams[n].token)].count - 1) / others;
      gram_values[n] += step * (agreement - gram_values[n]);
    }
  };
  blend(
      pool.terms, values.terms, document.terms.size(),
      [&](uint32_t n) { return tokens[n].term; },
      [&](uint32_t n) { return IsContent(tokens[n]); });
  blend(
      pool.bigrams, values.bigrams, pool.profile.bigram_counts.size(),
      [&](uint32_t n) { return pool.profile.bigrams[n]; },
      [&](uint32_t n) {
        return IsContent(tokens[n - 1]) || IsContent(tokens[n]);
      });
}

}  // namespace pith
