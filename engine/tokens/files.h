// The two formats of a tokenizer's file. Each fails with InvalidArgument.
#pragma once

#include <memory>
#include <string_view>

#include <absl/status/statusor.h>

#include "pith/budget.h"

namespace pith {

absl::StatusOr<std::shared_ptr<const TokenCounter>> ReadTokenizerJson(
    std::string_view bytes);
absl::StatusOr<std::shared_ptr<const TokenCounter>> ReadTiktoken(
    std::string_view bytes);

// Refuses a tokenizer by what it is, such as "a WordPiece model".
absl::Status OtherKind(std::string_view kind);

}  // namespace pith
