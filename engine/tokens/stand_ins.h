#pragma once

#include <string>
#include <string_view>

namespace pith {

// The packages tokenizers and tiktoken class characters by Unicode 16, and the
// PCRE2 of Debian 12 by Unicode 14. This replaces each character that they
// class differently by one of the same class and size. Empty if the text has
// none.
std::string WithStandIns(std::string_view text);

}  // namespace pith
