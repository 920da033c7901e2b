#include "engine/methods/neural/sentence_features.h"

#include <algorithm>

#include "engine/select/counts.h"

namespace pith {
namespace {

// The sentence, and all that is known of it.
struct Subject {
  Subject(const Profile& profile, float budget, uint32_t index)
      : profile(profile),
        document(profile.document),
        sentence(document.sentences[index]),
        source(document.sources[sentence.source]),
        facts(profile.sentences[index]),
        budget(budget),
        index(index),
        place(index - source.first_sentence),
        is_last(place + 1 == source.sentence_count) {}

  bool Has(uint16_t flag) const { return sentence.flags & flag; }

  const Profile& profile;
  const Document& document;
  const Sentence& sentence;
  const Source& source;
  const SentenceProfile& facts;
  float budget;
  uint32_t index;
  uint32_t place;  // In its own source.
  bool is_last;
};

void PutPosition(const Subject& s, auto& put) {
  const float count = s.source.sentence_count;
  put("nearness_to_start", 1.0f / (1 + s.place));
  put("log_place", Log(1 + s.place));
  put("relative_place", s.place / count);
  put("nearness_to_end", 1 / (count - s.place));
  put("log_words_before", Log(1 + s.facts.before / 10));
  put("budgets_before", std::min(s.facts.before / s.budget, 4.0f));
  put("in_lead", s.facts.before + s.sentence.words <= s.budget);
  put("starts_paragraph", s.Has(kStartsParagraph));
  put("ends_paragraph",
      s.is_last || s.document.sentences[s.index + 1].flags & kStartsParagraph);
  put("log_paragraph_size", Log(1 + s.facts.paragraph_size));
  put("nearness_to_heading", 1.0f / (1 + s.facts.since_heading));
}

void PutFlow(const Subject& s, auto& put) {
  const float terms = s.facts.content_terms;
  const auto cosine_with_previous = [&](uint32_t i) {
    const SentenceProfile* at = &s.profile.sentences[i];
    return Share(at[0].shared_with_previous,
                 std::sqrt(1.0f * at[0].content_terms * at[-1].content_terms));
  };
  put("centrality", s.facts.centrality);
  put("relative_centrality", s.facts.relative_centrality);
  put("term_spread", Share(s.facts.spread, terms));
  put("new_terms", Share(s.facts.new_terms, terms));
  put("new_term_spread", s.facts.new_spread / (terms + 3));
  put("new_name_spread", std::sqrt(s.facts.new_name_spread));
  put("lone_terms", Share(s.facts.lone_terms, terms));
  put("reach", Share(s.facts.reach, terms * s.document.sentences.size()));
  put("lateness", s.facts.lateness);
  put("echo_of_opening", s.facts.echo);
  put("likeness_to_previous", s.place == 0 ? 0 : cosine_with_previous(s.index));
  put("likeness_to_next", s.is_last ? 0 : cosine_with_previous(s.index + 1));

  const uint32_t title_size = s.profile.title_sizes[s.sentence.source];
  put("title_recall", Share(s.facts.title_terms, title_size));
  put("title_precision", Share(s.facts.title_terms, terms));
  put("has_title", title_size > 0);
}

void PutWords(const Subject& s, auto& put) {
  const std::span tokens = s.document.TokensOf(s.sentence);
  constexpr uint32_t kCounted[] = {
      kFunctionWord, kNumber,     kSpeakerOrHearer, kSpeakers,
      kThirdPerson,  kAfterPause, kFiller,          kCapitalized};
  constexpr const char* kNames[] = {
      "function_words", "numbers", "i_or_you", "we",
      "he_she_or_they", "pauses",  "fillers",  "capitals"};
  uint32_t counts[std::size(kCounted)] = {};
  for (const Token token : tokens) {
#pragma omp simd
    for (size_t n = 0; n < std::size(kCounted); ++n)
      counts[n] += (token.flags & kCounted[n]) != 0;
  }
  float phrases = 0;
  for (size_t n = 1; n < tokens.size(); ++n) {
    const BigramId bigram = s.profile.bigrams[s.sentence.first_token + n];
    const bool has_content =
        !(tokens[n - 1].flags & tokens[n].flags & kFunctionWord);
    phrases += Log(s.profile.bigram_counts[bigram] * has_content);
  }
  const float each = Share(1, tokens.size());
  const float mean_words = s.profile.words / s.document.sentences.size();
  put("log_words", Log(1 + s.sentence.words));
  put("relative_length", std::min(s.sentence.words / mean_words, 4.0f));
  put("recurring_phrases", phrases * each);
  for (size_t n = 0; n < std::size(kCounted); ++n)
    put(kNames[n], counts[n] * each);
}

void PutMarks(const Subject& s, auto& put) {
  put("pronoun_opener", s.Has(kPronounOpener));
  put("connective_opener", s.Has(kConnectiveOpener));
  put("double_quote", s.Has(kHasDoubleQuote));
  put("bracket", s.Has(kHasBracket));
  put("colon", s.Has(kHasColon));
  put("question", s.Has(kQuestion));
  put("no_final_stop", s.Has(kNoFinalStop));
  put("spoken", !SpeakerOf(s.document, s.index).empty());
}

void PutCase(const Subject& s, auto& put) {
  const size_t count = s.document.sentences.size();
  put("log_mean_words", Log(s.profile.words) - Log(count));
  put("log_sentences", Log(1 + count));
  put("budget_share", s.budget / (s.budget + s.profile.words));
}

// Calls put(name, value) for each feature.
void PutFeatures(const Subject& subject, auto put) {
  PutPosition(subject, put);
  PutFlow(subject, put);
  PutWords(subject, put);
  PutMarks(subject, put);
  PutCase(subject, put);
}

}  // namespace

SentenceFeatures DescribeSentence(const Profile& profile, float budget,
                                  uint32_t sentence) {
  SentenceFeatures features;
  PutFeatures({profile, budget, sentence},
              [next = features.begin()](const char*, float value) mutable {
                *next++ = value;
              });
  return features;
}

std::array<std::string_view, kSentenceInputs> SentenceFeatureNames(
    const Profile& profile) {
  std::array<std::string_view, kSentenceInputs> names;
  PutFeatures({profile, 1, 0},
              [next = names.begin()](const char* name, float) mutable {
                *next++ = name;
              });
  return names;
}

}  // namespace pith
