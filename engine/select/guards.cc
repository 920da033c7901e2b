#include "engine/select/guards.h"

#include <algorithm>
#include <cmath>

#include "engine/text/phrases.h"
#include "engine/text/words/content.h"
#include "engine/text/words/hash.h"

namespace pith {
namespace {

// The sentences among which a text says what its subject is. It may take longer
// over a subject that its title names.
constexpr uint32_t kEarly = 3, kEarlyIfTitled = 12;

bool OpensSource(const Document& document, uint32_t sentence) {
  return document.sources[document.sentences[sentence].source].first_sentence ==
         sentence;
}

// Whether the title has most of the subject's content words.
bool IsNamedBy(std::span<const Token> title, std::span<const Token> subject) {
  const auto is_titled = [&](Token token) {
    return IsContent(token) &&
           std::ranges::contains(title, token.term, &Token::term);
  };
  return 2 * std::ranges::count_if(subject, is_titled) >
         std::ranges::count_if(subject, IsContent);
}

// One of a text's first sentences, of the form "X is a Y", about an X that the
// next sentences go on about.
bool SaysWhatItIs(const Document& document, uint32_t index) {
  constexpr uint32_t kLongestSubject = 10, kNext = 12;
  const Sentence& sentence = document.sentences[index];
  const Source& source = document.sources[sentence.source];
  const uint32_t place = index - source.first_sentence;
  if (place >= kEarlyIfTitled || sentence.flags & kPronounOpener) return false;
  const std::span tokens = document.TokensOf(sentence);
  const auto is_one_of = [&](size_t n, std::initializer_list<uint32_t> stems) {
    return std::ranges::contains(stems, document.terms[tokens[n].term].hash);
  };
  for (size_t n = 1; n + 1 < tokens.size() && n <= kLongestSubject; ++n) {
    if (!is_one_of(n, {TermHash("is"), TermHash("are"), TermHash("wa"),
                       TermHash("was")}) ||
        !is_one_of(n + 1, {TermHash("a"), TermHash("an"), TermHash("the")})) {
      continue;
    }
    if (place >= kEarly && !IsNamedBy(source.title, tokens.first(n)))
      return false;
    const uint32_t end = std::min(
        index + 1 + kNext, source.first_sentence + source.sentence_count);
    for (uint32_t next = index + 1; next < end; ++next) {
      const std::span later = document.TokensOf(document.sentences[next]);
      const auto is_same = [](Token a, Token b) {
        return IsContent(a) && a.term == b.term;
      };
      if (std::ranges::find_first_of(later, tokens.first(n), is_same) !=
          later.end())
        return true;
    }
    return false;
  }
  return false;
}

// The author marks it as a summary.
bool SumsUp(const Sentence& sentence) {
  constexpr Phrases kMarks(
      "bottom line:|in short,|in summary,|long story short|short version:|"
      "summary:|tl;dr|to summarize,");
  return kMarks.AnyOpens(sentence.prose);
}

size_t CountFigures(const Document& document, uint32_t sentence) {
  const std::span tokens = document.TokensOf(document.sentences[sentence]);
  size_t figures = 0;
  for (size_t n = 0; n < tokens.size(); ++n) {
    figures += (tokens[n].flags & kNumber) && !ContinuesFigure(tokens, n);
  }
  return figures;
}

// One of a run of sentences with several figures each, such as fares or scores,
// in a text that did not open with figures. It is a table's row, in prose.
bool ListsFigures(const Document& document, uint32_t sentence) {
  const Source& source = document.sources[document.sentences[sentence].source];
  const auto has_several = [&](uint32_t i) {
    return i - source.first_sentence < source.sentence_count &&
           CountFigures(document, i) >= 2;
  };
  return has_several(sentence) &&
         (has_several(sentence - 1) || has_several(sentence + 1)) &&
         CountFigures(document, source.first_sentence) == 0;
}

bool IsHalting(std::span<const Token> tokens) {
  size_t stumbles = 0;
  for (size_t n = 0; n < tokens.size(); ++n) {
    stumbles += (tokens[n].flags & kFiller) ||
                (n > 0 && tokens[n].term == tokens[n - 1].term);
  }
  return stumbles >= 2;
}

}  // namespace

std::optional<uint32_t> OpeningDefinition(const Document& document) {
  for (uint32_t i = 0;
       i < std::min<size_t>(kEarlyIfTitled, document.sentences.size()); ++i) {
    if (SaysWhatItIs(document, i)) return i;
  }
  return std::nullopt;
}

float Readability(const Document& document, uint32_t sentence,
                  bool by_sentences, const Constants& constants) {
  const Sentence& subject = document.sentences[sentence];
  // A text's first sentence says what it is about, but a talk's is a greeting.
  // Under a query, the topic is known already.
  const bool is_general = document.query.empty();
  const bool introduces = is_general && OpensSource(document, sentence) &&
                          SpeakerOf(document, sentence).empty();
  const float definition = by_sentences ? constants.definition_by_sentences
                                        : constants.definition_by_length;
  return (subject.flags & kOpenQuote ? constants.open_quote : 1) *
         (subject.flags & kQuestion ? constants.question : 1) *
         (IsHalting(document.TokensOf(subject)) ? constants.halting : 1) *
         (is_general && by_sentences && ListsFigures(document, sentence)
              ? constants.listed_figures
              : 1) *
         (introduces ? constants.first_sentence : 1) *
         (is_general && (SaysWhatItIs(document, sentence) || SumsUp(subject))
              ? definition
              : 1);
}

float Dangling(const Document& document, uint32_t sentence,
               const Constants& constants) {
  const uint16_t flags = document.sentences[sentence].flags;
  if (OpensSource(document, sentence)) return 1;
  if (flags & kPronounOpener) return constants.pronoun_opener;
  if (!(flags & kConnectiveOpener)) return 1;
  // In speech, "so" and "and" often just start a turn.
  return SpeakerOf(document, sentence).empty()
             ? constants.connective_opener
             : std::sqrt(constants.connective_opener);
}

}  // namespace pith
