#include "server/services/host.h"

#include <cstdlib>

namespace pith {

std::filesystem::path StorePath(const std::filesystem::path& named) {
  if (!named.empty()) return named;
  const auto variable = [](const char* name) -> std::filesystem::path {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
  };
  std::filesystem::path data = variable("XDG_DATA_HOME");
  if (!data.is_absolute()) data = variable("HOME") / ".local/share";
  return data / "pith/pith.db";
}

Host::Host(const HostOptions& options)
    : limits_(options.limits),
      log_(options.log),
      admission_(limits_),
      store_(options.db),
      models_(store_, log_),
      tokenizers_(options.tokenizer_files),
      jobs_(
          store_,
          {.running = limits_.jobs,
           .queued = limits_.queued_jobs,
           .threads = limits_.workers,
           .daemon = options.daemon},
          [this](storage::JobKind kind, Job& job, const std::string& request) {
            return kind == storage::JobKind::kTrain
                       ? RunTraining(*this, job, request)
                       : RunEvaluation(*this, job, request);
          }) {}

}  // namespace pith
