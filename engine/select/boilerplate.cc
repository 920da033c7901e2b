#include "engine/select/boilerplate.h"

#include <algorithm>
#include <string_view>

#include <absl/strings/ascii.h>

#include "engine/text/phrases.h"

namespace pith {
namespace {

// A phrase counts only at an end of a short sentence, so that "Rain contributed
// to this decline" and a manual's "To subscribe to a topic" are left alone.
constexpr uint32_t kMostWords = 25;

constexpr Phrases kOpenings(
    "all rights reserved|click here|e-mail to a friend|editor's note:|"
    "follow us|for details|for further information|for more details|"
    "for more information|image credit:|photo:|photo by|photograph:|"
    "photograph by|please read|please refer to|please see|read more about|"
    "read more at|read more from|read more here|read more on|read more:|"
    "read:|refer to|related:|scroll down|see|share this|sign up for our|"
    "sign up for the|source:|sources:|subscribe to our|watch:|we use cookies");
constexpr Phrases kEndings(
    "all rights reserved|click here|contributed to this article|"
    "contributed to this report|contributed to this story|e-mail to a friend|"
    "for details|for further information|for more details|"
    "for more information|getty images|our newsletter|"
    "rewritten or redistributed|rewritten, or redistributed|"
    "scroll down for video");

// These open a sentence of any length.
constexpr Phrases kCopyrights(
    "copyright 19|copyright 20|copyright (c)|copyright ©|©");

// These count anywhere in a sentence of any length.
constexpr Phrases kCaptionMarks(
    "(centre)|(center)|(left)|(right)|(pictured|(file photo|(file picture|"
    "(stock image");
constexpr Phrases kLicenceWording(
    "A copy of the license|ANY WARRANTY|Permission is granted to|"
    "Permission is hereby granted|PROVIDED \"AS IS\"|"
    "Redistribution and use in|You should have received a copy|"
    "you can redistribute it");

// A notice speaks of the text itself, and of the rights in it.
constexpr Phrases kSelves(
    "his article|his book|his document|his e-mail|his eBook|his ebook|"
    "his email|his file|his guide|his manual|his material|his message|"
    "his publication|his software|his work");
constexpr Phrases kRights(
    "be reproduced|confidential|copyright|Creative Commons|icence|icense|"
    "intended recipient|no cost|permission|redistribut|warrant");

bool IsNotice(std::string_view text) {
  for (size_t at = 0; (at = text.find("his ", at + 1)) != text.npos;) {
    if (absl::ascii_tolower(text[at - 1]) == 't' &&
        kSelves.AnyStarts(text.substr(at))) {
      return kRights.AnyIn(text);
    }
  }
  return false;
}

bool HasStockPhrase(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of("(["), text.size()));
  text = text.substr(0, text.find_last_not_of(".!)] ") + 1);
  const auto ends = [&](std::string_view phrase) {
    return EndsWithIgnoreCase(text, phrase);
  };
  return kOpenings.AnyOpens(text) || kEndings.Any(ends);
}

// "For the fares, see the timetable."
bool RefersElsewhere(std::string_view text) {
  constexpr Phrases kVerbs(
      ", see |, please see |, refer to |, please refer to |, visit |"
      ", please visit ");
  return text.starts_with("For ") && kVerbs.AnyIn(text);
}

// An address that is most of the sentence, or that ends it.
bool PointsToAddress(std::string_view text) {
  const size_t at = std::min(text.find("://"), text.find("www."));
  if (at == text.npos) return false;
  const size_t begin = text.find_last_of(" \n", at) + 1;
  const size_t end = std::min(text.find_first_of(" \n", at), text.size());
  return end == text.size() || 2 * (end - begin) > text.size();
}

// "Watch the video »" and "Home » News", but no French or German quotation.
bool HasLinkArrow(const Sentence& sentence) {
  const std::string_view text = sentence.prose;
  return text.contains("»") && !text.contains("«") &&
         (sentence.flags & kNoFinalStop || text.ends_with("» ."));
}

}  // namespace

bool IsBoilerplate(const Sentence& sentence) {
  if (sentence.flags & kHasBracket && kCaptionMarks.AnyIn(sentence.prose))
    return true;
  if (kCopyrights.AnyOpens(sentence.prose) ||
      kLicenceWording.AnyIn(sentence.prose) || IsNotice(sentence.prose))
    return true;
  return sentence.words <= kMostWords &&
         (HasStockPhrase(sentence.prose) || RefersElsewhere(sentence.prose) ||
          PointsToAddress(sentence.prose) || HasLinkArrow(sentence));
}

}  // namespace pith
