// Process-wide settings of gRPC, Protocol Buffers and Abseil.
#pragma once

#include <string_view>

namespace pith::compat {

// `fatal` is true for the last line before the library aborts.
using LogFunction = void (*)(std::string_view line, bool fatal);

// Sends what the libraries log to `log`, and not to standard error. Call it at
// most once.
void RedirectLibraryLogs(LogFunction log);

// Call it before any other use of gRPC.
void StartGrpc();

}  // namespace pith::compat
