// The folder of models that a replica serves.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include <absl/status/status.h>

#include "server/services/events.h"
#include "server/services/models/model_set.h"

namespace pith {

// Holds the models that the folder's index.json lists. Without an index, its
// files NAME@VERSION.pith, and NAME.pith as version 1. A folder with an index
// is loaded again whenever it changes. Thread-safe.
class ModelFolder {
 public:
  ModelFolder(std::filesystem::path path, LogFunction log);

  // All or nothing. It is a failure too if the folder has lost its index, or
  // all of its models.
  absl::Status Load();

  std::shared_ptr<const ModelSet> models() const;

  // That of the last load.
  absl::Status status() const;

 private:
  void LoadIfChanged();

  const std::filesystem::path path_;
  const LogFunction log_;

  std::mutex loading_;
  bool indexed_ = false;
  std::string seen_;  // The state of the folder before the last load.
  int checks_ = 0;

  mutable std::mutex mutex_;
  std::shared_ptr<const ModelSet> models_ = std::make_shared<ModelSet>();
  absl::Status status_;

  std::jthread watcher_;  // Last, since it uses the rest.
};

}  // namespace pith
