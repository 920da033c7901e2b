#include "engine/select/shortlist.h"

#include <algorithm>

#include "engine/select/asides.h"
#include "engine/select/boilerplate.h"
#include "engine/select/fill.h"
#include "engine/text/words/content.h"

namespace pith {
namespace {

// How a text is written, which says what is no prose in it.
struct Habits {
  uint16_t no_prose;  // SentenceFlag
  bool is_notes;      // Mostly items without capitals, as minutes are.
};

// Unless they are the rule, such items go on from the line that opens a list.
bool IsLowerCaseItem(const Sentence& sentence) {
  return sentence.kind == BlockKind::kListItem &&
         sentence.flags & kLowerCaseStart;
}

Habits HabitsOf(const Document& document) {
  size_t unstopped = 0, lower_case = 0, items = 0;
  for (const Sentence& sentence : document.sentences) {
    unstopped += (sentence.flags & kNoFinalStop) != 0;
    lower_case += (sentence.flags & kLowerCaseStart) != 0;
    items += IsLowerCaseItem(sentence);
  }
  const size_t count = document.sentences.size();
  return {.no_prose = static_cast<uint16_t>(
              kMostlySymbols | (2 * unstopped < count ? kNoFinalStop : 0) |
              (5 * lower_case < count ? kLowerCaseStart : 0)),
          .is_notes = 3 * items > 2 * count};
}

bool IsFragment(std::span<const Token> tokens) {
  return tokens.size() < 5 || std::ranges::count_if(tokens, IsContent) < 2;
}

// Such as a paper's authors.
bool IsListOfNames(std::span<const Token> tokens) {
  const size_t names = std::ranges::count_if(tokens, IsName);
  return tokens.size() >= 8 && 10 * names >= 9 * tokens.size();
}

bool CanStandAlone(const Document& document, uint32_t index, Habits habits) {
  const Sentence& sentence = document.sentences[index];
  return !(sentence.flags & habits.no_prose) &&
         (habits.is_notes || !IsLowerCaseItem(sentence)) &&
         !IsFragment(document.TokensOf(sentence)) &&
         !IsListOfNames(document.TokensOf(sentence)) &&
         !IsBoilerplate(sentence) && !IsAside(document, index);
}

}  // namespace

std::vector<uint32_t> Shortlist(const Document& document,
                                const Ranking& ranking,
                                const RemainingBudget& remaining,
                                const Constants& constants) {
  // Ends the search in a text with no prose.
  constexpr size_t kMostExamined = 100'000;
  // A sentence's tokens are not counted yet, so a budget of them is in words.
  const double room =
      remaining.counts_tokens() ? remaining.ExpectedWords() : remaining.left();
  const int64_t wanted_cost =
      room * (remaining.counts_sentences() ? constants.shortlist_by_sentences
                                           : constants.shortlist_by_length);
  const Habits habits = HabitsOf(document);

  std::vector<uint32_t> shortlist, reserve;
  int64_t cost = 0, reserve_cost = 0;
  BestFirst order(document, ranking);
  for (size_t examined = 0; examined < kMostExamined && !order.empty();
       ++examined) {
    if (shortlist.size() >= constants.least_shortlist && cost >= wanted_cost)
      break;
    const uint32_t i = order.Pop();
    if (!remaining.MayFit(i)) continue;
    if (CanStandAlone(document, i, habits)) {
      shortlist.push_back(i);
      cost += remaining.LeastCost(i);
    } else if (reserve_cost < wanted_cost) {
      reserve.push_back(i);
      reserve_cost += remaining.LeastCost(i);
    }
  }
  if (shortlist.empty()) return reserve;
  if (remaining.counts_sentences() && cost < remaining.left()) {
    reserve.resize(std::min<size_t>(reserve.size(), remaining.left() - cost));
    shortlist.insert(shortlist.end(), reserve.begin(), reserve.end());
  }
  return shortlist;
}

}  // namespace pith
