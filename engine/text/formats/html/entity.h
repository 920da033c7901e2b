// HTML's character references: "&eacute;", "&#233;" and "&#xE9".
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace pith {

struct Entity {
  std::string text;  // What it stands for, in UTF-8.
  size_t size;       // Its bytes in the source.
};

// Reads the reference at the start of `source`, which is "&". Where there is
// none, the "&" stands for itself.
Entity EntityAt(std::string_view source);

// The text with each reference replaced.
std::string DecodeEntities(std::string_view source);

}  // namespace pith
