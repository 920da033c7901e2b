// The state that all calls share. Making one touches no file.
#pragma once

#include <filesystem>

#include "server/services/jobs/jobs.h"
#include "server/services/lazy_store.h"
#include "server/services/limits.h"
#include "server/services/models/catalog.h"

namespace pith {

struct HostOptions {
  std::filesystem::path db;  // Empty on a replica, which has no store.
  Limits limits;
  bool daemon = false;  // Jobs may detach, and yield the cores to calls.
};

class Host {
 public:
  explicit Host(const HostOptions& options);

  const Limits& limits() const { return limits_; }
  LazyStore& store() { return store_; }
  ModelCatalog& models() { return models_; }
  Jobs& jobs() { return jobs_; }

 private:
  const Limits limits_;
  LazyStore store_;
  ModelCatalog models_;
  Jobs jobs_;  // Last, since running jobs use the rest.
};

// The work of each kind of job, defined with its service. See Work.
absl::Status RunTraining(Host& host, Job& job, const std::string& request);
absl::Status RunEvaluation(Host& host, Job& job, const std::string& request);

}  // namespace pith
