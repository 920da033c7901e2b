#include "engine/tokens/pipeline.h"

#include <span>

#include <unicode/bytestream.h>
#include <unicode/uniset.h>

#include "engine/text/characters.h"

namespace pith {
namespace {

// No text has more tokens for each byte. NFKC makes 33 bytes of U+FDFA.
constexpr size_t kMostTokensPerByte = 12;

// The package normalizes by Unicode 9, and leaves later characters as they are.
const icu::UnicodeSet& Unicode9() {
  static const icu::UnicodeSet& set = []() -> icu::UnicodeSet& {
    UErrorCode status = U_ZERO_ERROR;
    return *(new icu::UnicodeSet(u"[:age=9.0:]", status))->freeze();
  }();
  return set;
}

bool HasLongRunOfMarks(std::string_view text, const icu::Normalizer2& form) {
  constexpr size_t kLongestRun = 1000;
  size_t run = 0;
  const auto short_so_far = [&](char32_t code) {
    run = form.hasBoundaryBefore(static_cast<UChar32>(code)) ? 0 : run + 1;
    return run <= kLongestRun;
  };
  return text.size() > 2 * kLongestRun && !AllOf(text, short_so_far);
}

// Adds the piece's tokens to `count`. Returns false if a pattern gave up.
bool CountPiece(std::string_view piece, std::span<const Pipeline::Step> steps,
                const Bpe& bpe, size_t& count) {
  if (steps.empty()) {
    count += bpe.Count(piece);
    return true;
  }
  std::string spaced;
  if (steps[0].adds_space && !piece.starts_with(' '))
    piece = spaced.assign(" ").append(piece);
  const std::optional<Pattern>& pattern = steps[0].pattern;
  if (!pattern) return CountPiece(piece, steps.subspan(1), bpe, count);
  bool counted = true;
  return pattern->Split(piece, [&](std::string_view part) {
    counted = counted && CountPiece(part, steps.subspan(1), bpe, count);
  }) && counted;
}

}  // namespace

std::optional<std::string> Pipeline::Normalize(std::string_view text) const {
  std::string normal(text);
  for (const icu::Normalizer2* form : forms) {
    if (HasLongRunOfMarks(normal, *form)) return std::nullopt;
    UErrorCode status = U_ZERO_ERROR;
    if (form->isNormalizedUTF8(normal, status)) continue;
    std::string next;
    icu::StringByteSink<std::string> sink(&next);
    icu::FilteredNormalizer2(*form, Unicode9())
        .normalizeUTF8(0, normal, sink, nullptr, status);
    normal = std::move(next);
  }
  return normal;
}

size_t Pipeline::Count(std::string_view text) const {
  size_t count = 0;
  bool counted = true;
  const auto add = [&](std::string_view normal) {
    const size_t added = normalized.Take(normal, [&](std::string_view part) {
      counted = counted && CountPiece(part, steps, bpe, count);
    });
    count += added;
  };
  const size_t added = as_written.Take(text, [&](std::string_view part) {
    if (forms.empty()) return add(part);
    const std::optional<std::string> normal = Normalize(part);
    counted = counted && normal.has_value();
    if (normal) add(*normal);
  });
  // A limit must hold even where the count cannot be had.
  return counted ? count + added : kMostTokensPerByte * text.size();
}

}  // namespace pith
