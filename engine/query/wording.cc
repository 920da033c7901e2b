#include "engine/query/wording.h"

#include <algorithm>
#include <span>

#include "engine/text/words/hash.h"
#include "engine/text/words/vectors.h"

namespace pith {
namespace {

constexpr uint32_t Phrase(std::string_view first, std::string_view second) {
  return PairHash(TermHash(first), TermHash(second));
}

uint32_t QuestionOf(std::span<const uint32_t> stems) {
  for (size_t n = 0; n < stems.size(); ++n) {
    switch (stems[n]) {
      case TermHash("how"):
      case TermHash("what"):
      case TermHash("which"):
        return n + 1 < stems.size() ? PairHash(stems[n], stems[n + 1])
                                    : stems[n];
      case TermHash("when"):
      case TermHash("where"):
      case TermHash("who"):
      case TermHash("whom"):
      case TermHash("whose"):
      case TermHash("whi"):
        return stems[n];
      default:
        break;
    }
  }
  return 0;
}

Wording::Kind KindOf(uint32_t question) {
  switch (question) {
    case TermHash("when"):
    case Phrase("what", "year"):
    case Phrase("which", "year"):
    case Phrase("what", "date"):
    case Phrase("what", "time"):
      return Wording::kWhen;
    case Phrase("how", "mani"):
    case Phrase("how", "much"):
    case Phrase("how", "long"):
    case Phrase("how", "old"):
    case Phrase("how", "far"):
    case Phrase("what", "percentag"):
      return Wording::kHowMany;
    case TermHash("who"):
    case TermHash("whom"):
    case TermHash("whose"):
      return Wording::kWho;
    case TermHash("where"):
      return Wording::kWhere;
    default:
      return Wording::kOther;
  }
}

}  // namespace

Wording::Wording(const Document& document)
    : english(document.language == "en") {
  constexpr size_t kMostWords = 32;
  // A rarer word names the subject, and says nothing of what is asked of it.
  constexpr float kMostRarity = 0.8f;
  if (!english) return;
  std::vector<uint32_t> stems;
  for (const Token& token : document.query) {
    if (stems.size() == kMostWords) break;
    const Term& term = document.terms[token.term];
    // The opening word has an entry of its own.
    if (stems.empty()) entries.emplace_back(term.hash >> 13, 1);
    if (Rarity(term.vector) < kMostRarity) {
      entries.emplace_back(term.hash, 0.5f);
      if (!stems.empty())
        entries.emplace_back(PairHash(stems.back(), term.hash), 0.5f);
    }
    stems.push_back(term.hash);
  }
  question = QuestionOf(stems);
  kind = KindOf(question);
}

}  // namespace pith
