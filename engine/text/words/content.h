// Which words carry a sentence's content.
#pragma once

#include "engine/text/document.h"

namespace pith {

inline bool IsContent(const Token& token) {
  return !(token.flags & kFunctionWord);
}

// "9,000" and "3.5" are two tokens, but one figure.
inline bool ContinuesFigure(std::span<const Token> sentence, size_t at) {
  return at > 0 && (sentence[at - 1].flags & sentence[at].flags & kNumber);
}

// Of a sentence's first token, this says nothing.
inline bool IsName(const Token& token) {
  return (token.flags & (kCapitalized | kFunctionWord)) == kCapitalized;
}

}  // namespace pith
