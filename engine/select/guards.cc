#include "engine/select/guards.h"

#include <algorithm>

#include "engine/select/boilerplate.h"
#include "engine/select/fill.h"

namespace pith {
namespace {

bool OpensSource(const Document& document, uint32_t sentence) {
  return document.sources[document.sentences[sentence].source].first_sentence ==
         sentence;
}

// The flags that mark a sentence as no prose, given how this text is written.
uint16_t BarredFlags(const Document& document) {
  size_t unstopped = 0, lower_case = 0;
  for (const Sentence& sentence : document.sentences) {
    unstopped += (sentence.flags & kNoFinalStop) != 0;
    lower_case += (sentence.flags & kLowerCaseStart) != 0;
  }
  const size_t count = document.sentences.size();
  return kMostlySymbols | (2 * unstopped < count ? kNoFinalStop : 0) |
         (5 * lower_case < count ? kLowerCaseStart : 0);
}

bool IsFragment(std::span<const Token> tokens) {
  return tokens.size() < 5 ||
         std::ranges::count(tokens, 0, [](const Token& token) {
           return token.flags & kFunctionWord;
         }) < 2;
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

std::vector<uint32_t> Shortlist(const Document& document,
                                std::span<const float> scores,
                                const Room& room) {
  constexpr size_t kLeastSentences = 9;
  constexpr size_t kMostExamined =
      100'000;  // Ends the search in a text with no prose.
  const int64_t wanted_cost = room.left() * (room.counts_sentences() ? 3 : 6);
  const uint16_t barred_flags = BarredFlags(document);

  std::vector<uint32_t> shortlist, barred;
  int64_t cost = 0, barred_cost = 0;
  BestFirst order(document, scores);
  for (size_t examined = 0; examined < kMostExamined && !order.empty();
       ++examined) {
    if (shortlist.size() >= kLeastSentences && cost >= wanted_cost) break;
    const uint32_t i = order.Pop();
    if (!room.Fits(i)) continue;
    const Sentence& sentence = document.sentences[i];
    if (!(sentence.flags & barred_flags) &&
        !IsFragment(document.TokensOf(sentence)) && !IsBoilerplate(sentence)) {
      shortlist.push_back(i);
      cost += room.Cost(i);
    } else if (barred_cost < wanted_cost) {
      barred.push_back(i);
      barred_cost += room.Cost(i);
    }
  }
  if (shortlist.empty()) return barred;
  if (room.counts_sentences() && cost < room.left()) {
    barred.resize(std::min<size_t>(barred.size(), room.left() - cost));
    shortlist.insert(shortlist.end(), barred.begin(), barred.end());
  }
  return shortlist;
}

float Readability(const Document& document, uint32_t sentence) {
  const Sentence& subject = document.sentences[sentence];
  // A text's first sentence says what it is about, but a talk's is a greeting.
  const bool introduces =
      OpensSource(document, sentence) && SpeakerOf(document, sentence).empty();
  return (subject.flags & kOpenQuote ? 0.75f : 1) *
         (subject.flags & kQuestion ? 0.75f : 1) *
         (IsHalting(document.TokensOf(subject)) ? 0.85f : 1) *
         (introduces ? 1.2f : 1);
}

float Dangling(const Document& document, uint32_t sentence) {
  const uint16_t flags = document.sentences[sentence].flags;
  if (OpensSource(document, sentence)) return 1;
  return flags & kPronounOpener ? 0.6f : flags & kConnectiveOpener ? 0.8f : 1;
}

}  // namespace pith
