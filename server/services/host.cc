#include "server/services/host.h"

namespace pith {

Host::Host(const HostOptions& options)
    : limits_(options.limits),
      store_(options.db),
      models_(store_),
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
