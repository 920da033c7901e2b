#include "server/daemon/log.h"

#include <fmt/format.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "compat/libraries.h"
#include "proto/json/printer.h"

namespace pith {
namespace {

// Never destroyed, since gRPC's threads may log while the process exits.
spdlog::logger& Logger() {
  static auto& logger = *new spdlog::logger(
      "pithd", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  return logger;
}

spdlog::level::level_enum LevelOf(Severity severity) {
  constexpr spdlog::level::level_enum kLevels[] = {
      spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
      spdlog::level::err};
  return kLevels[static_cast<size_t>(severity)];
}

std::string Json(int64_t number) { return fmt::to_string(number); }

std::string Json(std::string_view text) {
  std::string json;
  AppendJsonString(text, json);
  return json;
}

// The daemon's own faults. Any other message may quote the request.
bool IsFault(const absl::Status& status) {
  return absl::IsInternal(status) || absl::IsDataLoss(status) ||
         absl::IsUnknown(status);
}

Severity SeverityOf(const CallRecord& call) {
  if (IsFault(call.status)) return Severity::kError;
  if (absl::IsUnauthenticated(call.status) ||
      absl::IsPermissionDenied(call.status)) {
    return Severity::kWarning;
  }
  // Thousands a second are for the metrics to count.
  return call.route.policy.computes ? Severity::kDebug : Severity::kInfo;
}

}  // namespace

void StartLog(const std::string& level) {
  Logger().set_level(spdlog::level::from_str(level));
  Logger().set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})",
                       spdlog::pattern_time_type::utc);
  compat::RedirectLibraryLogs([](std::string_view line, bool fatal) {
    Log(fatal ? Severity::kError : Severity::kDebug, "grpc",
        {{"message", std::string(line)}});
  });
}

void Log(Severity severity, std::string_view event, LogFields fields) {
  std::string line = "\"event\":" + Json(event);
  for (const auto& [key, value] : fields) {
    line += fmt::format(",{}:{}", Json(key),
                        std::visit([](auto& v) { return Json(v); }, value));
  }
  Logger().log(LevelOf(severity), spdlog::string_view_t(line));
}

void LogCall(const CallRecord& call) {
  const Severity severity = SeverityOf(call);
  if (!Logger().should_log(LevelOf(severity))) return;
  Log(severity, "call",
      {{"rpc", std::string(call.route.rpc().full_name())},
       {"transport", std::string(call.caller.transport())},
       {"code", absl::StatusCodeToString(call.status.code())},
       {"fault",
        std::string(IsFault(call.status) ? call.status.message() : "")},
       {"microseconds", static_cast<int64_t>(call.duration.count() * 1e6)},
       {"received_bytes", static_cast<int64_t>(call.received_bytes)},
       {"sent_bytes", static_cast<int64_t>(call.sent_bytes)},
       {"memory_bytes", static_cast<int64_t>(call.memory_bytes)},
       {"peer", call.caller.Address()}});
}

}  // namespace pith
