// What is summarized.
#pragma once

#include <string_view>

namespace pith {

enum class Format { kText, kMarkdown, kHtml };

// Views its strings, which are UTF-8.
struct Text {
  std::string_view text;
  std::string_view title;  // If empty, a leading heading serves.
  Format format = Format::kText;
};

}  // namespace pith
