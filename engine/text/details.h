// What a Document keeps in order to show its sentences and terms to a person.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "engine/text/document.h"
#include "engine/text/formats/prose.h"
#include "engine/text/passage.h"

namespace pith {

struct Speaker {
  std::string name;  // White space folded.
  Length prefix;     // Of "Name: ".
  std::vector<Token> tokens;
};

struct Details {
  const Speaker& SpeakerOf(uint32_t sentence) const {
    return speakers[sentence < speaker_of.size() ? speaker_of[sentence] : 0];
  }

  std::vector<Prose> prose;              // One for each source.
  std::vector<Speaker> speakers = {{}};  // The first is nobody.
  std::vector<uint32_t> speaker_of;  // Up to the last sentence that has one.
  // Where a sentence starts with its dateline, for those that have one.
  std::map<uint32_t, const char*> datelines;
  // A word for each of the last terms, which no sentence has.
  std::vector<std::string_view> further_words;
};

}  // namespace pith
