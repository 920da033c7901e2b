#include "engine/select/boilerplate.h"

#include <algorithm>
#include <span>
#include <string_view>

#include <absl/strings/ascii.h>

namespace pith {
namespace {

// A phrase counts only at an end of a short sentence, so that "Rain contributed
// to this decline" and a manual's "To subscribe to a topic" are left alone.
constexpr uint32_t kMostWords = 25;

constexpr std::string_view kOpenings[] = {
    "all rights reserved",
    "click here",
    "copyright 19",
    "copyright 20",
    "copyright (c)",
    "copyright ©",
    "e-mail to a friend",
    "editor's note:",
    "follow us",
    "image credit:",
    "photo:",
    "photo by",
    "photograph:",
    "photograph by",
    "read more about",
    "read more at",
    "read more from",
    "read more here",
    "read more on",
    "read more:",
    "read:",
    "related:",
    "scroll down",
    "share this",
    "sign up for our",
    "sign up for the",
    "subscribe to our",
    "watch:",
    "we use cookies",
    "©",
};
constexpr std::string_view kEndings[] = {
    "all rights reserved",
    "click here",
    "contributed to this article",
    "contributed to this report",
    "contributed to this story",
    "e-mail to a friend",
    "getty images",
    "our newsletter",
    "rewritten or redistributed",
    "rewritten, or redistributed",
    "scroll down for video",
};

// These count anywhere in a sentence of any length.
constexpr std::string_view kCaptionMarks[] = {
    "(centre)",  "(center)",    "(left)",        "(right)",
    "(pictured", "(file photo", "(file picture", "(stock image"};
constexpr std::string_view kLicenceWording[] = {
    "A copy of the license",
    "ANY WARRANTY",
    "Permission is granted to",
    "Permission is hereby granted",
    "PROVIDED \"AS IS\"",
    "Redistribution and use in",
    "You should have received a copy",
    "you can redistribute it"};

bool HasAny(std::string_view text, std::span<const std::string_view> phrases) {
  return std::ranges::any_of(phrases, [&](std::string_view phrase) {
    return text.find(phrase) != text.npos;
  });
}

bool Matches(std::string_view text, std::string_view phrase) {
  return std::ranges::equal(text, phrase, {}, absl::ascii_tolower);
}

bool HasStockPhrase(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of("(["), text.size()));
  text = text.substr(0, text.find_last_not_of(".!)] ") + 1);
  const auto opens = [&](std::string_view phrase) {
    if (!Matches(text.substr(0, phrase.size()), phrase)) return false;
    return text.size() == phrase.size() ||
           !absl::ascii_isalpha(text[phrase.size()]);
  };
  const auto ends = [&](std::string_view phrase) {
    return text.size() >= phrase.size() &&
           Matches(text.substr(text.size() - phrase.size()), phrase);
  };
  return std::ranges::any_of(kOpenings, opens) ||
         std::ranges::any_of(kEndings, ends);
}

bool IsMostlyAddress(std::string_view text) {
  const size_t at = std::min(text.find("://"), text.find("www."));
  if (at == text.npos) return false;
  const size_t begin = text.find_last_of(" \n", at) + 1;
  const size_t end = std::min(text.find_first_of(" \n", at), text.size());
  return 2 * (end - begin) > text.size();
}

// "Watch the video »" and "Home » News", but no French or German quotation.
bool HasLinkArrow(const Sentence& sentence) {
  const std::string_view text = sentence.prose;
  return text.find("»") != text.npos && text.find("«") == text.npos &&
         (sentence.flags & kNoFinalStop || text.ends_with("» ."));
}

}  // namespace

bool IsBoilerplate(const Sentence& sentence) {
  if (sentence.flags & kHasBracket && HasAny(sentence.prose, kCaptionMarks))
    return true;
  if (HasAny(sentence.prose, kLicenceWording)) return true;
  return sentence.words <= kMostWords &&
         (HasStockPhrase(sentence.prose) || IsMostlyAddress(sentence.prose) ||
          HasLinkArrow(sentence));
}

}  // namespace pith
