// The log: one JSON object a line, on standard error. It holds no text of a
// request, and no token.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>

#include "server/grpc/server.h"

namespace pith {

enum class Severity { kDebug, kInfo, kWarning, kError };

struct LogField {
  std::string_view key;
  std::variant<std::string, int64_t> value;
};

// Drops lines below `level`, and takes over the logs of gRPC and Protocol
// Buffers.
void StartLog(const std::string& level);

void Log(Severity severity, std::string_view event,
         std::initializer_list<LogField> fields = {});

void LogCall(const CallRecord& call);

}  // namespace pith
