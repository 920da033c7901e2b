// What the services tell the daemon's log.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>

namespace pith {

enum class Severity { kDebug, kInfo, kWarning, kError };

// Never the text of a request, nor a token.
struct LogField {
  std::string_view key;
  std::variant<std::string, int64_t> value;
};
using LogFields = std::initializer_list<LogField>;

using LogFunction = void (*)(Severity, std::string_view event, LogFields);

}  // namespace pith
