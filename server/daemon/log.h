// The log: one JSON object a line, on standard error. It holds no text of a
// request, and no token.
#pragma once

#include <string>
#include <string_view>

#include "server/services/calls/dispatcher.h"
#include "server/services/events.h"

namespace pith {

// Drops lines below `level`, and takes over the logs of gRPC and Protocol
// Buffers.
void StartLog(const std::string& level);

void Log(Severity severity, std::string_view event, LogFields fields = {});

void LogCall(const CallRecord& call);

}  // namespace pith
