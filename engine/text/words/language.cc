#include "engine/text/words/language.h"

#include <algorithm>
#include <array>
#include <deque>
#include <mutex>
#include <utility>

#include <fmt/format.h>

#include "engine/quote.h"
#include "engine/text/characters.h"

namespace pith {
namespace embedded {
std::string_view Languages();
}  // namespace embedded

namespace {

constexpr uint32_t kShortList = kFunctionWord | kStopWord;

// The lists of a language's file. See languages/README.md.
constexpr auto kLists = std::to_array<std::pair<std::string_view, uint32_t>>({
    {"function:", kShortList},
    {"stop:", kStopWord},
    {"speaker-or-hearer:", kShortList | kSpeakerOrHearer},
    {"speakers:", kShortList | kSpeakers},
    {"third-person:", kShortList | kThirdPerson},
    {"filler:", kFiller},
    {"pronoun:", kPronoun},
    {"points-nowhere:", kPointsNowhere},
    {"impersonal:", kImpersonal},
    {"opens-clause:", kOpensClause},
    {"connective:", kConnective},
    {"leads-on:", kLeadsOn},
    {"leads-number:", kLeadsNumber},
    {"abbreviation:", kAbbreviation},
    {"trails-off:", kTrailsOff},
    {"reporting:", kReporting},
    {"label:", kLabel},
    {"telltale:", kTelltale},
});

void ReadLists(std::string_view lists, Language& language) {
  uint32_t classes = 0;
  size_t at = 0;
  while ((at = lists.find_first_not_of(" \n", at)) != std::string_view::npos) {
    const auto word = lists.substr(at, lists.find_first_of(" \n", at) - at);
    at += word.size();
    if (word == "dotted-ordinals!") {
      language.dotted_ordinals = true;
    } else if (!word.ends_with(':')) {
      language.classes[word] |= classes;
    }
    for (const auto& [name, named] : kLists) {
      if (word == name) classes = named;
    }
  }
}

// A language whose lists are read when it is first asked for.
struct Entry {
  Language language;
  std::string_view lists;
  std::once_flag read;
};

// The files are joined, each after "@" and its code.
std::deque<Entry>* IndexLanguages() {
  auto* entries = new std::deque<Entry>;
  for (std::string_view rest = embedded::Languages(); !rest.empty();) {
    const std::string_view file = rest.substr(0, rest.find('@', 1));
    rest.remove_prefix(file.size());
    Entry& entry = entries->emplace_back();
    entry.language.code = file.substr(1, 2);
    entry.language.number = entries->size();
    entry.lists = file.substr(3);
  }
  return entries;
}

}  // namespace

uint32_t Language::ClassesOf(std::string_view lower) const {
  const auto found = classes.find(lower);
  return found == classes.end() ? 0 : found->second;
}

uint32_t Language::ClassesOfWritten(std::string_view word) const {
  constexpr size_t kLongestListed = 48;
  if (word.size() > kLongestListed) return 0;
  std::string lower;
  LowerCase(word, lower);
  return ClassesOf(lower);
}

const Language& LanguageOf(std::string_view code) {
  static auto& entries = *IndexLanguages();
  static const auto& unlisted = *new Language;
  for (Entry& entry : entries) {
    if (entry.language.code != code) continue;
    std::call_once(entry.read, ReadLists, entry.lists, entry.language);
    return entry.language;
  }
  return unlisted;
}

absl::StatusOr<std::string> LanguageCode(std::string_view tag) {
  std::string code;
  LowerCase(tag.substr(0, tag.find_first_of("-_")), code);
  if (code.size() != 2 || !std::ranges::all_of(code, [](char letter) {
        return 'a' <= letter && letter <= 'z';
      })) {
    return absl::InvalidArgumentError(fmt::format(
        "language {} is not an ISO 639-1 code; give two letters such as en or "
        "fr, or none to have it identified",
        Quote(tag)));
  }
  // Both written forms of Norwegian have one stemmer.
  return code == "nb" || code == "nn" ? "no" : code;
}

}  // namespace pith
