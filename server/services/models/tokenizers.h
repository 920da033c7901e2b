// The tokenizers that a budget in tokens may name.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include <absl/status/statusor.h>

#include "pith/budget.h"

namespace pith {

class Tokenizers {
 public:
  // `names_are_files` is only for callers that could read those files anyway.
  explicit Tokenizers(bool names_are_files)
      : names_are_files_(names_are_files) {}

  // Takes "NAME=FILE", and reads the file.
  absl::Status Add(const std::string& named_file);

  absl::StatusOr<std::shared_ptr<const TokenCounter>> Find(
      const std::string& name);

 private:
  absl::Status Load(const std::string& name, const std::filesystem::path& file);

  const bool names_are_files_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const TokenCounter>> loaded_;
};

}  // namespace pith
