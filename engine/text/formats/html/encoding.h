// The encodings that pages and mail declare.
#pragma once

#include <string_view>

namespace pith {

// ICU's name for the encoding that a label such as "latin1" means on the web,
// or null if it means none.
const char* IcuEncodingOf(std::string_view label);

// ICU's name for the encoding that the page's first valid <meta> declares, or
// else its XML declaration. Null if neither does.
const char* DeclaredEncoding(std::string_view page);

}  // namespace pith
