#pragma once

#include <string>
#include <string_view>

#include <absl/strings/str_replace.h>

namespace pith::client {

// `text` as it may stand in an element of a page, or in a quoted attribute.
inline std::string EscapeHtml(std::string_view text) {
  return absl::StrReplaceAll({text.data(), text.size()}, {{"&", "&amp;"},
                                                          {"<", "&lt;"},
                                                          {">", "&gt;"},
                                                          {"\"", "&quot;"},
                                                          {"'", "&#39;"}});
}

}  // namespace pith::client
