#include "compat/libraries.h"

#include <string>

#include <absl/synchronization/mutex.h>
#include <google/protobuf/stubs/common.h>
#include <grpc/grpc.h>

#include "compat/grpc_version.h"

// Each library logs through Abseil since these versions.
#define PITH_GRPC_HAS_OWN_LOG (PITH_GRPC_VERSION < 1065)
#define PITH_PROTOBUF_HAS_OWN_LOG (GOOGLE_PROTOBUF_VERSION < 4022000)

#if PITH_GRPC_HAS_OWN_LOG
#include <grpc/support/log.h>
#endif
#if PITH_PROTOBUF_HAS_OWN_LOG
#include <google/protobuf/stubs/logging.h>
#else
#include <absl/log/globals.h>
#include <absl/log/initialize.h>
#include <absl/log/log_entry.h>
#include <absl/log/log_sink_registry.h>
#endif

namespace pith::compat {

void RedirectLibraryLogs(LogFunction log) {
  static const LogFunction destination = log;
#if PITH_GRPC_HAS_OWN_LOG
  gpr_set_log_function([](gpr_log_func_args* line) {
    // To gRPC, a stranger's bad handshake is as much an error as its own abort.
    const std::string_view text = line->message;
    destination(text, text.starts_with("assertion"));
  });
#endif
#if PITH_PROTOBUF_HAS_OWN_LOG
  google::protobuf::SetLogHandler([](google::protobuf::LogLevel level,
                                     const char*, int,
                                     const std::string& line) {
    destination(line, level == google::protobuf::LOGLEVEL_FATAL);
  });
#else
  struct Sink final : absl::LogSink {
    void Send(const absl::LogEntry& entry) override {
      destination(entry.text_message(),
                  entry.log_severity() == absl::LogSeverity::kFatal);
    }
  };
  absl::InitializeLog();
  absl::SetStderrThreshold(absl::LogSeverityAtLeast::kInfinity);
  absl::AddLogSink(new Sink);
#endif
}

void StartGrpc() {
  // Debian's Abseil checks for deadlocks, under one lock for the whole process,
  // each time that gRPC takes a mutex.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  // Never undone: gRPC sleeps for milliseconds to end its threads, which the
  // end of the process does at once.
  grpc_init();
}

}  // namespace pith::compat
