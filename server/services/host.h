// The state that all calls share. Making one touches no file.
#pragma once

#include <filesystem>

#include "server/services/calls/admission.h"
#include "server/services/events.h"
#include "server/services/jobs/jobs.h"
#include "server/services/lazy_store.h"
#include "server/services/limits.h"
#include "server/services/models/catalog.h"
#include "server/services/models/tokenizers.h"

namespace pith {

// `named`, or if that is empty, the user's default store.
std::filesystem::path StorePath(const std::filesystem::path& named);

struct HostOptions {
  std::filesystem::path db;  // Empty on a replica, which has no store.
  Limits limits;
  bool daemon = false;  // Jobs may detach, and yield the cores to calls.
  bool tokenizer_files = false;  // A request may name one. Never in a daemon.
  LogFunction log = [](Severity, std::string_view, LogFields) {};
};

class Host {
 public:
  explicit Host(const HostOptions& options);

  const Limits& limits() const { return limits_; }
  Admission& admission() { return admission_; }
  LazyStore& store() { return store_; }
  ModelCatalog& models() { return models_; }
  Tokenizers& tokenizers() { return tokenizers_; }
  Jobs& jobs() { return jobs_; }
  LogFunction log() const { return log_; }

 private:
  const Limits limits_;
  const LogFunction log_;
  Admission admission_;
  LazyStore store_;
  ModelCatalog models_;
  Tokenizers tokenizers_;
  Jobs jobs_;  // Last, since running jobs use the rest.
};

// The work of each kind of job, defined with its service. See Work.
absl::Status RunTraining(Host& host, Job& job, const std::string& request);
absl::Status RunEvaluation(Host& host, Job& job, const std::string& request);

}  // namespace pith
