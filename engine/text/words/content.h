// Which words carry a sentence's content.
#pragma once

#include "engine/text/document.h"

namespace pith {

inline bool IsContent(const Token& token) {
  return !(token.flags & kFunctionWord);
}

// Of a sentence's first token, this says nothing.
inline bool IsName(const Token& token) {
  return (token.flags & (kCapitalized | kFunctionWord)) == kCapitalized;
}

}  // namespace pith
