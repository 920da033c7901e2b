#include "engine/query/terms.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/ratios.h"
#include "engine/text/words/content.h"
#include "engine/text/words/hash.h"
#include "engine/text/words/vectors.h"

namespace pith {
namespace {

// The English stems with which people ask for a summary.
bool IsInstruction(uint32_t hash) {
  constexpr uint32_t kStems[] = {
      TermHash("describ"), TermHash("discuss"), TermHash("explain"),
      TermHash("mention"), TermHash("opinion"), TermHash("pleas"),
      TermHash("regard"),  TermHash("said"),    TermHash("say"),
      TermHash("summar"),  TermHash("summari"), TermHash("summaris"),
      TermHash("talk"),    TermHash("tell"),    TermHash("think")};
  return std::ranges::find(kStems, hash) != std::end(kStems);
}

// Function words and instructions count only if the query has nothing better.
std::vector<TermId> SubjectOf(const Document& document) {
  const auto worth = [&](const Token& token) {
    return !IsContent(token)
               ? 0
               : 2 - IsInstruction(document.terms[token.term].hash);
  };
  int best = 0;
  for (const Token& token : document.query) best = std::max(best, worth(token));
  std::vector<TermId> terms;
  for (const Token& token : document.query) {
    if (worth(token) == best) terms.push_back(token.term);
  }
  std::ranges::sort(terms);
  terms.erase(std::unique(terms.begin(), terms.end()), terms.end());
  return terms;
}

std::vector<uint32_t> CountHolders(const Document& document) {
  std::vector<uint32_t> holders(document.terms.size());
  std::vector<uint32_t> last_use(document.terms.size(), ~0u);
  for (uint32_t i = 0; i < document.sentences.size(); ++i) {
    for (const Token& token : document.TokensOf(document.sentences[i])) {
      holders[token.term] += std::exchange(last_use[token.term], i) != i;
    }
  }
  return holders;
}

}  // namespace

QueryTerms::QueryTerms(const Document& document)
    : terms(SubjectOf(document)),
      bits(document.terms.size(), kNoBit),
      holders(CountHolders(document)) {
  // Those that no sentence has come last, as 0 wraps around.
  std::ranges::stable_sort(terms, {},
                           [&](TermId term) { return holders[term] - 1; });
  terms.resize(std::min<size_t>(terms.size(), kNoBit));
  float total_rarity = 0;
  for (size_t bit = 0; bit < terms.size(); ++bit) {
    const uint32_t count = holders[terms[bit]];
    bits[terms[bit]] = bit;
    present |= TermMask{count > 0} << bit;
    total_idf += idfs.emplace_back(
        std::log((document.sentences.size() + 1) / (count + 0.5f)));
    const float rarity = Rarity(document.terms[terms[bit]].vector);
    total_rarity += rarities.emplace_back(0.01f + rarity * rarity);
  }
  for (float& rarity : rarities) rarity /= total_rarity;
}

void QueryTerms::Count(std::span<const Token> tokens,
                       TermCounts& counts) const {
  counts.tokens += tokens.size();
  for (const Token& token : tokens) {
    if (Has(token.term)) counts.Add(bits[token.term], 1);
  }
}

float QueryTerms::Cover(TermMask mask) const {
  float sum = 0;
  ForEachBit(mask, [&](int bit) { sum += idfs[bit]; });
  return Share(sum, total_idf);
}

float QueryTerms::RareCover(TermMask mask) const {
  float sum = 0;
  ForEachBit(mask, [&](int bit) { sum += rarities[bit]; });
  return sum;
}

float QueryTerms::Bm25(const TermCounts& span, const TermCounts& title,
                       float mean_tokens) const {
  constexpr float kSaturation = 1.2f, kLengthWeight = 0.75f;  // k1 and b.
  const float length = Share(span.tokens + title.tokens, mean_tokens);
  const float half = kSaturation * (1 - kLengthWeight + kLengthWeight * length);
  float score = 0;
  ForEachBit(span.mask | title.mask, [&](int bit) {
    const float count = span[bit] + title[bit];
    score += idfs[bit] * count * (kSaturation + 1) / (count + half);
  });
  return score;
}

}  // namespace pith
