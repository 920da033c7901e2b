#include "engine/text/check_input.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/status.h"
#include "engine/text/characters.h"
#include "engine/text/formats/prose.h"

namespace pith {
namespace {

absl::Status CheckEncoding(std::string_view field, std::string_view text) {
  const size_t valid = ValidPrefix(text);
  if (valid == text.size()) return absl::OkStatus();
  return absl::InvalidArgumentError(fmt::format(
      "{} is not valid UTF-8 at byte {}; convert it to UTF-8", field, valid));
}

size_t UnspacedBytes(const Input& input) {
  size_t bytes = 0;
  const auto add = [&](std::string_view text) {
    for (size_t at = 0; at < text.size();) {
      const auto [code, size] = CharacterAt(text, at);
      bytes += IsUnspaced(code) ? size : 0;
      at += size;
    }
  };
  add(input.query);
  for (const Text& text : input.texts) {
    add(text.text);
    add(text.title);
  }
  return bytes;
}

}  // namespace

absl::Status CheckInput(const Input& input, const TextLimits& limits) {
  size_t text_bytes = 0;
  size_t html_bytes = 0;
  size_t other_bytes = input.query.size();
  for (const Text& text : input.texts) {
    text_bytes += text.text.size();
    other_bytes += text.title.size();
    if (text.format == Format::kHtml) html_bytes += text.text.size();
  }
  const auto check_size = [&](std::string_view what, size_t bytes, size_t limit,
                              std::string_view name) {
    // Offsets have 32 bits, and decoding markup can triple a text.
    limit = std::min<size_t>(limit, 1 << 30);
    return bytes <= limit ? absl::OkStatus()
                          : TooLarge(what, bytes, limit, limits.name_of(name));
  };
  PITH_RETURN_IF_ERROR(
      check_size("text", text_bytes, limits.max_text, "max_text"));
  PITH_RETURN_IF_ERROR(
      check_size("HTML", html_bytes, limits.max_html, "max_html"));
  PITH_RETURN_IF_ERROR(check_size("text, with its title and query,",
                                  text_bytes + other_bytes, limits.max_text,
                                  "max_text"));
  if (text_bytes + other_bytes > limits.max_unspaced_text) {
    PITH_RETURN_IF_ERROR(
        check_size("text in scripts without spaces", UnspacedBytes(input),
                   limits.max_unspaced_text, "max_unspaced_text"));
  }
  for (const Text& text : input.texts) {
    PITH_RETURN_IF_ERROR(CheckEncoding("text", text.text));
    PITH_RETURN_IF_ERROR(CheckEncoding("title", text.title));
  }
  for (const std::string_view reference : input.references) {
    PITH_RETURN_IF_ERROR(CheckEncoding("a reference", reference));
  }
  return CheckEncoding("query", input.query);
}

}  // namespace pith
