// A language model's tokenizer, for a budget in its tokens.
//
//   pith::Budget budget = {pith::Budget::kTokens, 500,
//                          pith::LoadTokenizer(bytes).value()};
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include <absl/status/statusor.h>

#include "pith/budget.h"

namespace pith {

inline constexpr size_t kMostTokenizerBytes = 128 << 20;

// Takes the bytes of a byte-level BPE tokenizer: a tokenizer.json, or a
// .tiktoken file. Fails with InvalidArgument for any other kind, which it
// names, and for a damaged file or a larger one.
//
// The count is that of `encode(text, add_special_tokens=False)` in the package
// tokenizers, and of `encode_ordinary(text)` in tiktoken.
absl::StatusOr<std::shared_ptr<const TokenCounter>> LoadTokenizer(
    std::string_view bytes);

}  // namespace pith
