#include "engine/methods/neural/gram_features.h"

#include <algorithm>
#include <cmath>

#include "engine/net/feature_table.h"
#include "engine/net/log_count.h"
#include "engine/text/words/content.h"
#include "engine/text/words/vectors.h"

namespace pith {
namespace {

float LogMass(float mass) { return std::log(0.001f + mass); }

// A term or a bigram, where the likeliest sentence that has it first uses it.
struct Use {
  Use(const GramFeatures& all, const Gram& gram)
      : all(all),
        profile(all.pool.profile),
        gram(gram),
        sentence(profile.document.sentences[gram.sentence]),
        place(gram.token - sentence.first_token),
        token(profile.document.tokens[gram.token]),
        term(profile.terms[token.term]) {}

  float log_posterior() const { return all.log_posteriors[gram.sentence]; }
  // Most grams occur once, and their sentence's logarithm is known.
  float log_mass() const {
    return gram.mass == all.pool.posteriors[gram.sentence] ? log_posterior()
                                                           : LogMass(gram.mass);
  }
  uint32_t BigramCount(uint32_t end) const {
    return profile.bigram_counts[profile.bigrams[end]];
  }
  float sentences() const { return profile.sentences.size(); }

  const GramFeatures& all;
  const Profile& profile;
  const Gram& gram;
  const Sentence& sentence;
  uint32_t place;
  Token token;  // Of a bigram, the second.
  const TermProfile& term;
};

struct TermUse : Use {
  TermUse(const GramFeatures& all, const Gram& gram)
      : Use(all, gram), direction(all.meaning.Of(token.term)) {}

  Meaning::Direction direction;
};

struct BigramUse : Use {
  BigramUse(const GramFeatures& all, const Gram& gram,
            std::span<const float> term_logits)
      : Use(all, gram),
        term_logits(term_logits),
        first_token(profile.document.tokens[gram.token - 1]),
        first(profile.terms[first_token.term]),
        count(BigramCount(gram.token)) {}

  float LogitAt(uint32_t at) const { return term_logits[all.pool.TermAt(at)]; }

  std::span<const float> term_logits;
  Token first_token;
  const TermProfile& first;
  uint32_t count;
};

float NameShare(const TermProfile& term) {
  return 1.0f * term.names / term.count;
}

float RecurringPhrases(const Use& use) {
  const bool is_last = use.place + 1 == use.sentence.token_count;
  return Log(use.BigramCount(use.gram.token)) +
         (is_last ? 0 : Log(use.BigramCount(use.gram.token + 1)));
}

constexpr Feature<TermUse> kOfTerm[] = {
    PITH_FEATURE(log_count, Log(1 + s.term.count)),
    PITH_FEATURE(log_mass, s.log_mass()),
    PITH_FEATURE(log_posterior, s.log_posterior()),
    PITH_FEATURE(log_words_before, Log(1 + s.term.before / 10)),
    PITH_FEATURE(log_text_words, s.all.log_words),
    PITH_FEATURE(log_budget_share, s.all.log_budget_share),
    PITH_FEATURE(spread, s.term.sentences / s.sentences()),
    PITH_FEATURE(
        span, (s.term.last_sentence - s.term.first_sentence) / s.sentences()),
    PITH_FEATURE(function_word, !IsContent(s.token)),
    PITH_FEATURE(number, (s.token.flags & kNumber) != 0),
    PITH_FEATURE(name, NameShare(s.term)),
    PITH_FEATURE(
        length,
        std::min<float>(s.profile.document.terms[s.token.term].length, 10)),
    PITH_FEATURE(in_title, s.term.in_title),
    PITH_FEATURE(log_place, Log(1 + s.place)),
    PITH_FEATURE(log_sentence_words, Log(1 + s.sentence.token_count)),
    PITH_FEATURE(recurring_phrases, RecurringPhrases(s)),
    PITH_FEATURE(stop_word, (s.token.flags & kStopWord) != 0),
    PITH_FEATURE(in_query, s.term.in_query),
    PITH_FEATURE(in_heading, s.term.in_heading),
    PITH_FEATURE(log_sentences_with_it, Log(1 + s.term.sentences)),
    PITH_FEATURE(has_vector,
                 s.profile.document.terms[s.token.term].vector != 0),
    PITH_FEATURE(first_place, s.term.first_sentence / s.sentences()),
    PITH_FEATURE(log_budget, s.all.log_words + s.all.log_budget_share),
    PITH_FEATURE(rarity, Rarity(s.profile.document.terms[s.token.term].vector)),
    PITH_FEATURE(topicality, s.all.meaning.Topicality(s.direction)),
};

constexpr Feature<BigramUse> kOfBigram[] = {
    PITH_FEATURE(log_count, Log(1 + s.count)),
    PITH_FEATURE(log_mass, s.log_mass()),
    PITH_FEATURE(log_posterior, s.log_posterior()),
    PITH_FEATURE(log_words_before,
                 Log(1 + std::max(s.first.before, s.term.before) / 10)),
    PITH_FEATURE(log_text_words, s.all.log_words),
    PITH_FEATURE(log_budget_share, s.all.log_budget_share),
    PITH_FEATURE(first_logit, s.LogitAt(s.gram.token - 1)),
    PITH_FEATURE(second_logit, s.LogitAt(s.gram.token)),
    PITH_FEATURE(first_function_word, !IsContent(s.first_token)),
    PITH_FEATURE(second_function_word, !IsContent(s.token)),
    PITH_FEATURE(share_of_first, 1.0f * s.count / s.first.count),
    PITH_FEATURE(share_of_second, 1.0f * s.count / s.term.count),
    PITH_FEATURE(name, std::min(NameShare(s.first), NameShare(s.term))),
    PITH_FEATURE(numbers, ((s.first_token.flags & kNumber) != 0) +
                              ((s.token.flags & kNumber) != 0)),
    PITH_FEATURE(log_place, Log(s.place)),
    PITH_FEATURE(across_pause, (s.token.flags & kAfterPause) != 0),
};

}  // namespace

std::span<const std::string_view> TermInputs() { return kNamesOf<kOfTerm>; }
std::span<const std::string_view> BigramInputs() { return kNamesOf<kOfBigram>; }

GramFeatures::GramFeatures(const Pool& pool, const Meaning& meaning,
                           float budget)
    : pool(pool),
      meaning(meaning),
      log_words(std::log(pool.profile.words)),
      log_budget_share(std::log(budget / pool.profile.words)),
      log_posteriors(pool.posteriors.size()) {
  for (const uint32_t i : pool.sentences) {
    log_posteriors[i] = LogMass(pool.posteriors[i]);
  }
}

void GramFeatures::DescribeTerm(size_t index, float* row) const {
  const TermUse use(*this, pool.terms[index]);
  WriteFeatures<kOfTerm>(use, row);
  Meaning::Write(use.direction, row + std::size(kOfTerm));
}

void GramFeatures::DescribeBigram(size_t index,
                                  std::span<const float> term_logits,
                                  float* row) const {
  WriteFeatures<kOfBigram>(BigramUse(*this, pool.bigrams[index], term_logits),
                           row);
}

}  // namespace pith
