// A .tiktoken file has a token in Base64 and its rank on each line. It does not
// say how text is split first, so that goes by which vocabulary it is.

#include <algorithm>
#include <array>
#include <charconv>
#include <string>
#include <utility>
#include <vector>

#include <absl/strings/escaping.h>
#include <fmt/format.h>

#include "engine/status.h"
#include "engine/tokens/bpe.h"
#include "engine/tokens/files.h"
#include "engine/tokens/pattern.h"

namespace pith {
namespace {

struct Family {
  std::array<size_t, 3> sizes;  // Of its vocabularies.
  std::string_view pattern;
};

constexpr auto kFamilies = std::to_array<Family>({
    // r50k_base, Whisper and p50k_base.
    {{50'256, 50'257, 50'280}, kGpt2Pattern},
    // cl100k_base.
    {{100'256},
     R"('(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}++|\p{N}{1,3}+|)"
     R"( ?[^\s\p{L}\p{N}]++[\r\n]*+|\s++\z|\s*[\r\n]|\s+(?!\S)|\s)"},
    // o200k_base and Llama 4.
    {{199'998, 200'000},
     R"([^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]*)"
     R"([\p{Ll}\p{Lm}\p{Lo}\p{M}]+(?i:'s|'t|'re|'ve|'m|'ll|'d)?|)"
     R"([^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]+)"
     R"([\p{Ll}\p{Lm}\p{Lo}\p{M}]*(?i:'s|'t|'re|'ve|'m|'ll|'d)?|)"
     R"(\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+)"},
    // Llama 3.
    {{128'000},
     R"((?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}|)"
     R"( ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+)"},
    // Qwen.
    {{151'643},
     R"((?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}|)"
     R"( ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+)"},
});

// With several patterns, it takes the highest count.
class Tiktoken : public TokenCounter {
 public:
  Tiktoken(Bpe bpe, std::vector<Pattern> patterns)
      : bpe_(std::move(bpe)), patterns_(std::move(patterns)) {}

  size_t Count(std::string_view text) const override {
    size_t most = 0;
    for (const Pattern& pattern : patterns_) {
      size_t count = 0;
      const auto add = [&](std::string_view piece) {
        count += bpe_.Count(piece);
      };
      if (!pattern.Split(text, add)) return text.size();  // None has more.
      most = std::max(most, count);
    }
    return most;
  }

 private:
  Bpe bpe_;
  std::vector<Pattern> patterns_;
};

// Those of its family or, for a vocabulary that is not known, of them all.
absl::StatusOr<std::vector<Pattern>> PatternsFor(size_t size) {
  const auto has = [size](const Family& family) {
    return std::ranges::contains(family.sizes, size);
  };
  const bool known = std::ranges::any_of(kFamilies, has);
  std::vector<Pattern> patterns;
  for (const Family& family : kFamilies) {
    if (known && !has(family)) continue;
    PITH_ASSIGN_OR_RETURN(Pattern pattern,
                          Pattern::Compile(family.pattern, Pattern::kMatches));
    patterns.push_back(std::move(pattern));
  }
  return patterns;
}

bool AddLine(std::string_view line, std::string& token, Bpe& bpe) {
  const size_t space = line.find(' ');
  if (space == std::string_view::npos) return false;
  Bpe::Id rank = Bpe::kNone;
  const char* const end = line.data() + line.size();
  if (std::from_chars(line.data() + space + 1, end, rank).ptr != end)
    return false;
  // Whisper's has an empty token, which no text can yield.
  return line.starts_with("= ") ||
         (absl::Base64Unescape({line.data(), space}, &token) &&
          bpe.AddToken(token, rank));
}

}  // namespace

absl::StatusOr<std::shared_ptr<const TokenCounter>> ReadTiktoken(
    std::string_view bytes) {
  constexpr size_t kShortestLine = 6;
  Bpe bpe(Bpe::kByToken,
          std::min<size_t>(std::ranges::count(bytes, '\n'),
                           bytes.size() / kShortestLine) +
              1,
          bytes.size());
  std::string token;
  for (size_t number = 1; !bytes.empty(); ++number) {
    const size_t size = std::min(bytes.find('\n'), bytes.size() - 1) + 1;
    std::string_view line = bytes.substr(0, size);
    bytes.remove_prefix(size);
    line = line.substr(0, line.find_last_not_of(" \r\n") + 1);
    if (line.empty() || AddLine(line, token, bpe)) continue;
    if (number == 1) return OtherKind("in a format that is not known");
    return absl::InvalidArgumentError(fmt::format(
        "line {} of the tokenizer is not a new token in Base64 and its rank",
        number));
  }
  if (!bpe.HasAllBytes()) {
    return absl::InvalidArgumentError(
        "the tokenizer lacks a token for some of the 256 bytes; is the file "
        "whole?");
  }
  PITH_ASSIGN_OR_RETURN(std::vector<Pattern> patterns, PatternsFor(bpe.size()));
  return std::make_shared<const Tiktoken>(std::move(bpe), std::move(patterns));
}

}  // namespace pith
