#include "engine/methods/neural/priors.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "engine/ratios.h"
#include "engine/text/words/content.h"

namespace pith {
namespace {

// Dollar, pound, yen and euro signs, by their last two bytes.
uint32_t CountCurrencySigns(std::string_view text) {
  uint32_t count = text.starts_with('$');
#pragma omp simd reduction(+ : count)
  for (size_t n = 1; n < text.size(); ++n) {
    const char before = text[n - 1], byte = text[n];
    count += (byte == '$') |
             ((before == '\xC2') & ((byte == '\xA3') | (byte == '\xA5'))) |
             ((before == '\x82') & (byte == '\xAC'));
  }
  return count;
}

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

float Breadth(const Profile& profile, float budget) {
  return Ramp(budget / profile.words, 0.15f, 0.42f);
}

std::vector<float> PriorLogits(const Profile& profile, float budget) {
  constexpr uint32_t kMostSums = 3;
  constexpr float kLogitPerSum = 2;
  constexpr float kLogitPerDeviation = 1.4f;
  const size_t count = profile.sentences.size();
  std::vector<float> logits(count);
  size_t with_sums = 0;
  for (size_t i = 0; i < count; ++i) {
    if (!profile.sentences[i].has_number) continue;
    logits[i] = std::min(
        CountCurrencySigns(profile.document.sentences[i].prose), kMostSums);
    with_sums += logits[i] > 0;
  }
  // A few sums in a short text do not make it a financial one.
  const float finance = Ramp(Share(with_sums, count + 30), 0.03f, 0.12f);
  const float breadth = Breadth(profile, budget);
  for (size_t i = 0; i < count; ++i) {
    const float for_sums = kLogitPerSum * finance * logits[i];
    const float for_centrality =
        kLogitPerDeviation * profile.sentences[i].relative_centrality;
    logits[i] = (1 - breadth) * for_sums + breadth * for_centrality;
  }
  for (size_t i = 0; i < profile.query_evidence.size(); ++i)
    logits[i] += profile.query_evidence[i];
  return logits;
}

void ValueAgreement(const Pool& pool, GramValues& values) {
  // Sources of a sentence or two, such as reviews, the nets know by themselves.
  constexpr size_t kLeastSentences = 3;
  const Document& document = pool.profile.document;
  const std::vector<Token>& tokens = document.tokens;
  const float others = document.sources.size() - 1;
  if (others == 0 ||
      document.sentences.size() <= kLeastSentences * document.sources.size())
    return;

  // The more articles there are, the more their agreement says.
  const float trust = 0.85f * others / (others + 2);
  const auto blend = [&](std::span<const Gram> grams,
                         std::vector<float>& gram_values, size_t ids,
                         auto id_at, auto has_content) {
    const std::vector<Holders> sources = CountSources(document, ids, id_at);
    for (size_t n = 0; n < grams.size(); ++n) {
      if (!has_content(grams[n].token)) continue;
      const float agreement =
          (sources[id_at(grams[n].token)].count - 1) / others;
      gram_values[n] += trust * (agreement - gram_values[n]);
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

void ValueQueryTerms(const Pool& pool, GramValues& values) {
  for (const Token& token : pool.profile.document.query) {
    const uint32_t index = pool.term_indices[token.term];
    if (IsContent(token) && index < values.terms.size())
      values.terms[index] = 1;
  }
}

}  // namespace pith
