// The steps by which the package tokenizers turns a text into tokens.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <unicode/normalizer2.h>

#include "engine/tokens/added_tokens.h"
#include "engine/tokens/bpe.h"
#include "engine/tokens/pattern.h"
#include "pith/budget.h"

namespace pith {

struct Pipeline : TokenCounter {
  // One cut into pieces, each of which goes through the steps after it.
  struct Step {
    bool adds_space = false;  // Before a piece that starts without one.
    std::optional<Pattern> pattern;
  };

  explicit Pipeline(Bpe model) : bpe(std::move(model)) {}

  size_t Count(std::string_view text) const override;

  // None for a text with thousands of marks on one letter, which would take
  // quadratic time.
  std::optional<std::string> Normalize(std::string_view text) const;

  // In the order of their use.
  AddedTokens as_written;
  std::vector<const icu::Normalizer2*> forms;
  AddedTokens normalized;
  std::vector<Step> steps;
  Bpe bpe;
};

}  // namespace pith
