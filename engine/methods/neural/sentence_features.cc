#include "engine/methods/neural/sentence_features.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "engine/net/feature_table.h"
#include "engine/net/log_count.h"
#include "engine/ratios.h"

namespace pith {
namespace {

// The tokens with each WordFlag, by its bit.
using FlagCounts = std::array<uint16_t, 16>;

FlagCounts CountFlags(std::span<const Token> tokens) {
  using Lanes = uint16_t __attribute__((vector_size(sizeof(FlagCounts) / 2)));
  constexpr Lanes kBits = {1, 2, 4, 8, 16, 32, 64, 128};
  Lanes low = {}, high = {};
  for (const Token& token : tokens) {
    const Lanes flags = token.flags + Lanes{};
    low -= (flags & kBits) == kBits;  // A test that holds gives -1.
    high -= (flags >> 8 & kBits) == kBits;
  }
  return std::bit_cast<FlagCounts>(std::array{low, high});
}

// The sentence, and all that is known of it.
struct Subject {
  Subject(const Profile& profile, const Meaning& meaning, float budget,
          const Step& step)
      : profile(profile),
        meaning(meaning),
        document(profile.document),
        sentence(document.sentences[step.sentence]),
        source(document.sources[sentence.source]),
        heading(profile.HeadingOf(step.sentence)),
        facts(profile.sentences[step.sentence]),
        standing(step.standing),
        flow(step.flow),
        budget(budget),
        index(step.sentence),
        place(index - source.first_sentence),
        is_last(place + 1 == source.sentence_count),
        terms(profile.content.Of(index).size()),
        each_token(Share(1, sentence.token_count)),
        direction(meaning.Of(document.TokensOf(sentence))),
        flagged(CountFlags(document.TokensOf(sentence))) {}

  // Counts those that have a content word, by how often the text has them.
  float Phrases() const {
    const std::span tokens = document.TokensOf(sentence);
    const BigramId* bigrams = profile.bigrams.data() + sentence.first_token;
    float sum = 0;
    for (size_t n = 1; n < tokens.size(); ++n) {
      const bool has_content =
          !(tokens[n - 1].flags & tokens[n].flags & kFunctionWord);
      sum += Log(profile.bigram_counts[bigrams[n]] * has_content);
    }
    return sum;
  }

  bool Has(SentenceFlag flag) const { return sentence.flags & flag; }
  float ShareOf(WordFlag flag) const {
    return flagged[std::countr_zero<uint16_t>(flag)] * each_token;
  }
  // The share of its heading's words that it has.
  float HeadingRecall() const {
    const std::span tokens = document.TokensOf(sentence);
    const auto is_used = [&](const Token& word) {
      return std::ranges::contains(tokens, word.term, &Token::term);
    };
    return Share(std::ranges::count_if(heading, is_used), heading.size());
  }
  size_t count() const { return document.sentences.size(); }

  const Profile& profile;
  const Meaning& meaning;
  const Document& document;
  const Sentence& sentence;
  const Source& source;
  std::span<const Token> heading;
  const SentenceProfile& facts;
  const Standing& standing;
  const Flow& flow;
  float budget;
  uint32_t index;
  uint32_t place;  // In its own source.
  bool is_last;
  float terms;
  float each_token;
  Meaning::Direction direction;
  FlagCounts flagged;
};

constexpr Feature<Subject> kFeatures[] = {
    // Position.
    PITH_FEATURE(nearness_to_start, 1.0f / (1 + s.place)),
    PITH_FEATURE(log_place, Log(1 + s.place)),
    PITH_FEATURE(relative_place, 1.0f * s.place / s.source.sentence_count),
    PITH_FEATURE(nearness_to_end, 1.0f / (s.source.sentence_count - s.place)),
    PITH_FEATURE(log_words_before, Log(1 + s.facts.before / 10)),
    PITH_FEATURE(budgets_before, std::min(s.facts.before / s.budget, 4.0f)),
    PITH_FEATURE(in_lead, s.facts.before + s.sentence.words <= s.budget),
    PITH_FEATURE(starts_paragraph, s.Has(kStartsParagraph)),
    PITH_FEATURE(ends_paragraph,
                 s.is_last || s.document.sentences[s.index + 1].flags &
                                  kStartsParagraph),
    PITH_FEATURE(log_paragraph_size, Log(1 + s.standing.paragraph_size)),
    PITH_FEATURE(nearness_to_heading, 1.0f / (1 + s.standing.since_heading)),
    // How its terms flow through the text.
    PITH_FEATURE(centrality, s.facts.centrality),
    PITH_FEATURE(relative_centrality, s.profile.RelativeCentrality(s.index)),
    PITH_FEATURE(term_spread, Share(s.flow.spread, s.terms)),
    PITH_FEATURE(new_terms, Share(s.flow.new_terms, s.terms)),
    PITH_FEATURE(new_term_spread, s.flow.new_spread / (s.terms + 3)),
    PITH_FEATURE(new_name_spread, std::sqrt(s.flow.new_name_spread)),
    PITH_FEATURE(lone_terms, Share(s.flow.lone_terms, s.terms)),
    PITH_FEATURE(reach, Share(s.flow.reach, s.terms* s.count())),
    PITH_FEATURE(lateness, s.flow.lateness),
    PITH_FEATURE(echo_of_opening, s.flow.echo),
    PITH_FEATURE(likeness_to_previous, s.flow.likeness_to_previous),
    PITH_FEATURE(likeness_to_next, s.flow.likeness_to_next),
    PITH_FEATURE(title_recall,
                 Share(s.flow.title_terms, s.standing.title_size)),
    PITH_FEATURE(title_precision, Share(s.flow.title_terms, s.terms)),
    PITH_FEATURE(has_title, s.standing.title_size > 0),
    // Words.
    PITH_FEATURE(log_words, Log(1 + s.sentence.words)),
    PITH_FEATURE(
        relative_length,
        std::min(s.sentence.words / (s.profile.words / s.count()), 4.0f)),
    PITH_FEATURE(recurring_phrases, s.Phrases() * s.each_token),
    PITH_FEATURE(function_words, s.ShareOf(kFunctionWord)),
    PITH_FEATURE(numbers, s.ShareOf(kNumber)),
    PITH_FEATURE(i_or_you, s.ShareOf(kSpeakerOrHearer)),
    PITH_FEATURE(we, s.ShareOf(kSpeakers)),
    PITH_FEATURE(he_she_or_they, s.ShareOf(kThirdPerson)),
    PITH_FEATURE(pauses, s.ShareOf(kAfterPause)),
    PITH_FEATURE(fillers, s.ShareOf(kFiller)),
    PITH_FEATURE(capitals, s.ShareOf(kCapitalized)),
    // Marks.
    PITH_FEATURE(pronoun_opener, s.Has(kPronounOpener)),
    PITH_FEATURE(connective_opener, s.Has(kConnectiveOpener)),
    PITH_FEATURE(double_quote, s.Has(kHasDoubleQuote)),
    PITH_FEATURE(bracket, s.Has(kHasBracket)),
    PITH_FEATURE(colon, s.Has(kHasColon)),
    PITH_FEATURE(question, s.Has(kQuestion)),
    PITH_FEATURE(no_final_stop, s.Has(kNoFinalStop)),
    PITH_FEATURE(spoken, !SpeakerOf(s.document, s.index).empty()),
    // The whole text.
    PITH_FEATURE(log_mean_words, Log(s.profile.words) - Log(s.count())),
    PITH_FEATURE(log_sentences, Log(1 + s.count())),
    PITH_FEATURE(budget_share, s.budget / (s.budget + s.profile.words)),
    PITH_FEATURE(log_budget, Log(s.budget)),
    PITH_FEATURE(log_sources, Log(s.document.sources.size())),
    PITH_FEATURE(has_query, !s.document.query.empty()),
    // Structure.
    PITH_FEATURE(log_sections, Log(s.profile.sections)),
    PITH_FEATURE(nearness_to_first_section, 1.0f / (1 + s.standing.section)),
    PITH_FEATURE(relative_section,
                 (s.standing.section + 1.0f) / s.profile.sections),
    PITH_FEATURE(log_section_size, Log(s.standing.section_size)),
    PITH_FEATURE(place_in_section,
                 1.0f * s.standing.since_heading / s.standing.section_size),
    PITH_FEATURE(heading_recall, s.HeadingRecall()),
    PITH_FEATURE(list_item, s.sentence.kind == BlockKind::kListItem),
    PITH_FEATURE(log_paragraphs_before, Log(1 + s.standing.paragraph)),
    PITH_FEATURE(in_quotation, s.Has(kOpenQuote)),
    PITH_FEATURE(lower_case_start, s.Has(kLowerCaseStart)),
    PITH_FEATURE(mostly_symbols, s.Has(kMostlySymbols)),
    PITH_FEATURE(pronouns, s.ShareOf(kPronoun)),
    PITH_FEATURE(stop_words, s.ShareOf(kStopWord)),
    PITH_FEATURE(query_precision, Share(s.flow.query_terms, s.terms)),
    PITH_FEATURE(has_heading, !s.heading.empty()),
    PITH_FEATURE(opens_with_heading,
                 !s.profile.HeadingOf(s.source.first_sentence).empty()),
    PITH_FEATURE(log_heading_words, Log(1 + s.heading.size())),
    // Word vectors.
    PITH_FEATURE(topicality, s.meaning.Topicality(s.direction)),
    PITH_FEATURE(likeness_to_opening, s.meaning.LikenessToOpening(s.direction)),
};

}  // namespace

std::span<const std::string_view> SentenceInputs() {
  return kNamesOf<kFeatures>;
}

void DescribeSentence(const Profile& profile, const Meaning& meaning,
                      float budget, const Step& step, float* row) {
  const Subject subject(profile, meaning, budget, step);
  WriteFeatures<kFeatures>(subject, row);
  Meaning::Write(subject.direction, row + std::size(kFeatures));
}

}  // namespace pith
