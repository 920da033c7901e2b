#include "engine/tokens/added_tokens.h"

#include <algorithm>
#include <cstdint>

#include <unicode/uchar.h>

#include "engine/text/characters.h"
#include "engine/tokens/stand_ins.h"

namespace pith {
namespace {

size_t StartAt(std::string_view text, size_t at) {
  const uint8_t second = at + 1 < text.size() ? text[at + 1] : 0;
  return static_cast<uint8_t>(text[at]) << 8 | second;
}

// Whether it is one that "\w" matches.
bool IsInWord(std::string_view character) {
  const std::string stand_in = WithStandIns(character);
  const UChar32 code =
      CharacterAt(stand_in.empty() ? character : stand_in, 0).code;
  return u_isUAlphabetic(code) ||
         u_hasBinaryProperty(code, UCHAR_JOIN_CONTROL) ||
         (U_GET_GC_MASK(code) & (U_GC_M_MASK | U_GC_ND_MASK | U_GC_PC_MASK)) !=
             0;
}

// Unicode's, which lacks the separators that IsSpace has.
bool IsWhiteSpace(char32_t code) { return IsSpace(code) && code - 0x1C >= 4; }

}  // namespace

void AddedTokens::Add(std::string_view token, Options options) {
  tokens_.emplace(token, options);
  sizes_.insert(token.size());
  for (size_t second = 0; second < (token.size() == 1 ? 256 : 1); ++second) {
    starts_.set(StartAt(token, 0) + second);
  }
}

const AddedTokens::Tokens::value_type* AddedTokens::LongestAt(
    std::string_view text) const {
  for (const size_t size : sizes_) {
    if (size > text.size()) continue;
    const auto found = tokens_.find(absl::string_view(text.data(), size));
    if (found != tokens_.end()) return &*found;
  }
  return nullptr;
}

size_t AddedTokens::Take(
    std::string_view text,
    absl::FunctionRef<void(std::string_view)> visit) const {
  size_t count = 0;
  size_t taken = 0;
  for (size_t at = 0; !tokens_.empty() && at < text.size();) {
    const auto* token =
        starts_[StartAt(text, at)] ? LongestAt(text.substr(at)) : nullptr;
    if (token == nullptr) {
      ++at;
      continue;
    }
    const Options& options = token->second;
    std::string_view before = text.substr(taken, at - std::min(at, taken));
    const std::string_view last = text.substr(
        at - CharacterBefore(text, at).size, CharacterBefore(text, at).size);
    at += token->first.size();
    if (options.whole_word &&
        (IsInWord(last) ||
         IsInWord(text.substr(at, CharacterAt(text, at).size)))) {
      continue;
    }
    if (options.takes_space_before) {
      before =
          before.substr(0, SkipBackWhile(before, before.size(), IsWhiteSpace));
    }
    if (!before.empty()) visit(before);
    ++count;
    taken = options.takes_space_after
                ? SkipWhile(text, std::max(at, taken), IsWhiteSpace)
                : at;
  }
  if (taken < text.size()) visit(text.substr(taken));
  return count;
}

}  // namespace pith
