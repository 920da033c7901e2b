#include "engine/methods/neural/pool.h"

#include <algorithm>

namespace pith {
namespace {

// Lists the distinct values of id_at(token) over the pool's tokens, less the
// first `skip` of each sentence, and notes in `indices` where each is listed.
std::vector<Gram> ListGrams(const Pool& pool, uint32_t skip, auto id_at,
                            std::vector<uint32_t>& indices) {
  const std::vector<Sentence>& sentences = pool.profile.document.sentences;
  std::vector<float> masses(indices.size());
  for (uint32_t i = 0; i < sentences.size(); ++i) {
    const uint32_t first = sentences[i].first_token;
    for (uint32_t n = skip; n < sentences[i].token_count; ++n) {
      masses[id_at(first + n)] += pool.posteriors[i];
    }
  }

  std::vector<Gram> grams(std::min(pool.tokens, indices.size()) + 1);
  uint32_t count = 0;
  for (const uint32_t i : pool.sentences) {
    const uint32_t first = sentences[i].first_token;
    for (uint32_t n = skip; n < sentences[i].token_count; ++n) {
      // Written whether new or not, which costs less than a branch.
      const uint32_t id = id_at(first + n);
      grams[count] = {.token = first + n, .sentence = i, .mass = masses[id]};
      indices[id] = std::min(indices[id], count);
      count += indices[id] == count;
    }
  }
  grams.resize(count);
  return grams;
}

}  // namespace

Pool::Pool(const Profile& profile, std::span<const float> posteriors,
           std::vector<uint32_t> sentences)
    : profile(profile),
      posteriors(posteriors),
      sentences(std::move(sentences)),
      term_indices(profile.terms.size(), ~0u),
      bigram_indices(profile.bigram_counts.size(), ~0u) {
  const Document& document = profile.document;
  for (const uint32_t i : this->sentences)
    tokens += document.sentences[i].token_count;
  terms = ListGrams(
      *this, 0, [&](uint32_t n) { return document.tokens[n].term; },
      term_indices);
  bigrams = ListGrams(
      *this, 1, [&](uint32_t n) { return profile.bigrams[n]; }, bigram_indices);
}

}  // namespace pith
