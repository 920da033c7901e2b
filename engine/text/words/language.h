// What Pith knows of each language: the word lists of languages/*.txt.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include <absl/container/flat_hash_map.h>
#include <absl/status/statusor.h>

#include "engine/text/document.h"
#include "engine/text/formats/prose.h"

namespace pith {

// Classes of words beyond WordFlag, which no token carries.
enum WordClass : uint32_t {
  kLeadsOn = 1 << 16,        // Never ends a sentence with its dot: Dr., e.g.
  kLeadsNumber = 1 << 17,    // Does not before a number: No., Fig.
  kAbbreviation = 1 << 18,   // Does only where a new one plainly starts: Inc.
  kTrailsOff = 1 << 19,      // Does before any capital: etc.
  kReporting = 1 << 20,      // said, asked
  kPointsNowhere = 1 << 21,  // A pronoun and its next word, as in "il_faut".
  kLabel = 1 << 22,          // Looks like a speaker or a dateline: Note
  kTelltale = 1 << 23,       // Common in this language and rare in others.
  kImpersonal = 1 << 24,     // "it_is", which points nowhere before a clause.
  kOpensClause = 1 << 25,    // that, to, whether
};

// Cheap, since the lists are fixed and no text can add to them.
struct ListHash {
  size_t operator()(std::string_view word) const {
    if (word.empty()) return 0;
    uint32_t start = static_cast<uint8_t>(word[0]) << 8 |
                     static_cast<uint8_t>(word[word.size() / 2]);
    uint32_t end = static_cast<uint8_t>(word.back());
    if (word.size() >= 4) {
      std::memcpy(&start, word.data(), 4);
      std::memcpy(&end, &word[word.size() - 4], 4);
    }
    const uint64_t mixed =
        ((uint64_t{start} << 32 | end) + word.size()) * 0x9E3779B97F4A7C15;
    return mixed ^ mixed >> 40;
  }
};

struct Language {
  // The WordFlag and WordClass bits of a lower-case word.
  uint32_t ClassesOf(std::string_view lower) const;

  // The same for a word as it is written.
  uint32_t ClassesOfWritten(std::string_view word) const;

  std::string_view code;
  uint8_t number = 0;            // Distinct for each language that has lists.
  bool dotted_ordinals = false;  // "14. Februar"
  absl::flat_hash_map<std::string_view, uint32_t, ListHash> classes;
};

// Takes an ISO 639-1 code. A language without lists has an empty code, and no
// word of it has a class.
const Language& LanguageOf(std::string_view code);

// The ISO 639-1 code in a tag such as "fr", "PT-br" or "de_DE.UTF-8".
absl::StatusOr<std::string> LanguageCode(std::string_view tag);

// The code of the texts' main language, and "en" where that cannot be told.
std::string IdentifyLanguage(std::span<const Prose> texts);

}  // namespace pith
