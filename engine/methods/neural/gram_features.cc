#include "engine/methods/neural/gram_features.h"

#include <algorithm>
#include <cmath>

#include "engine/select/counts.h"

namespace pith {
namespace {

float LogMass(float mass) { return std::log(0.001f + mass); }

float Flag(bool holds) { return holds; }

}  // namespace

GramFeatures::GramFeatures(const Pool& pool, float budget)
    : pool_(pool),
      profile_(pool.profile),
      document_(pool.profile.document),
      log_words_(std::log(profile_.words)),
      log_budget_share_(std::log(budget / profile_.words)),
      log_posteriors_(document_.sentences.size()) {
  for (const uint32_t i : pool.sentences) {
    log_posteriors_[i] = LogMass(pool.posteriors[i]);
  }
}

// Most grams occur once, and their sentence's logarithm is known.
float GramFeatures::LogMassOf(const Gram& gram) const {
  return gram.mass == pool_.posteriors[gram.sentence]
             ? log_posteriors_[gram.sentence]
             : LogMass(gram.mass);
}

std::array<float, kTermInputs> GramFeatures::OfTerm(size_t index) const {
  const Gram& gram = pool_.terms[index];
  const Token token = document_.tokens[gram.token];
  const TermProfile& term = profile_.terms[token.term];
  const Sentence& sentence = document_.sentences[gram.sentence];
  const uint32_t place = gram.token - sentence.first_token;
  const float sentences = document_.sentences.size();
  const auto log_bigram_count = [&](uint32_t end) {
    return Log(profile_.bigram_counts[profile_.bigrams[end]]);
  };
  const uint32_t next = gram.token + (place + 1 < sentence.token_count);
  return {
      Log(1 + term.count),
      LogMassOf(gram),
      log_posteriors_[gram.sentence],
      Log(1 + term.before / 10),
      log_words_,
      log_budget_share_,
      term.sentences / sentences,
      (term.last_sentence - term.first_sentence) / sentences,
      Flag(!IsContent(token)),
      Flag(token.flags & kNumber),
      1.0f * term.names / term.count,
      std::min<float>(document_.terms[token.term].length, 10),
      Flag(term.in_title),
      Log(1 + place),
      Log(1 + sentence.token_count),
      log_bigram_count(gram.token) +
          log_bigram_count(next) * Flag(next != gram.token),
  };
}

std::array<float, kBigramInputs> GramFeatures::OfBigram(
    size_t index, std::span<const float> term_logits) const {
  const Gram& gram = pool_.bigrams[index];
  const Token left = document_.tokens[gram.token - 1];
  const Token right = document_.tokens[gram.token];
  const TermProfile& first = profile_.terms[left.term];
  const TermProfile& second = profile_.terms[right.term];
  const BigramId id = profile_.bigrams[gram.token];
  const uint32_t count = profile_.bigram_counts[id];
  const uint32_t before = std::max(first.before, second.before);
  return {
      Log(1 + count),
      LogMassOf(gram),
      log_posteriors_[gram.sentence],
      Log(1 + before / 10),
      log_words_,
      log_budget_share_,
      term_logits[pool_.TermAt(gram.token - 1)],
      term_logits[pool_.TermAt(gram.token)],
      Flag(!IsContent(left)),
      Flag(!IsContent(right)),
      1.0f * count / first.count,
      1.0f * count / second.count,
      std::min(1.0f * first.names / first.count,
               1.0f * second.names / second.count),
      Flag(left.flags & kNumber) + Flag(right.flags & kNumber),
      Log(gram.token - document_.sentences[gram.sentence].first_token),
      Flag(right.flags & kAfterPause),
  };
}

}  // namespace pith
