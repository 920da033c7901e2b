// Bytes to Document.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "engine/text/document.h"

namespace pith {

enum class Format { kText, kMarkdown, kHtml };

struct Text {
  std::string_view text;  // UTF-8.
  std::string_view title;
  Format format = Format::kText;
};

// Each is set well above what people bring, and bounds time and memory.
struct TextLimits {
  size_t text_bytes = 64 << 20;  // Of all the texts together.
  size_t html_bytes = 8 << 20;
  // Of letters in scripts without spaces, whose words take a dictionary to
  // find.
  size_t unspaced_bytes = 24 << 20;
  size_t sentences = 5'000'000;
  size_t nesting = 512;  // Of HTML elements or Markdown blocks.
};

struct Input {
  std::vector<Text> texts;
  std::string_view language;  // ISO 639-1. If empty, it is identified.
  std::string_view query;
  // Summaries by people, which the trainer and the oracle compare with.
  std::vector<std::string_view> references;
};

// Fails with InvalidArgument for invalid UTF-8, a malformed language or input
// past a limit.
absl::StatusOr<Document> Analyze(const Input& input,
                                 const TextLimits& limits = {});

}  // namespace pith
