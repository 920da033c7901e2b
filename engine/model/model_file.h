// The bytes of a model file. See model_file.proto for the layout.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "engine/model/parameters.h"

namespace pith {
namespace v1 {
class ModelFile;
}

inline constexpr size_t kMostModelFileBytes = 32 << 20;

// What a model file holds, ready to serve.
struct LoadedModel {
  // Takes a case's Fingerprint.
  bool WasTrainedOn(uint64_t fingerprint) const;

  std::string checksum;
  std::string facts;  // A ModelFile with only its provenance and report.
  Parameters parameters;
  std::vector<uint64_t> fingerprints;  // Ascending.
};

std::string EncodeModelFile(const v1::ModelFile& contents);

// Fails with InvalidArgument, naming the fault, unless the file is whole and
// its model can be served.
absl::StatusOr<std::shared_ptr<const LoadedModel>> LoadModelFile(
    std::string_view file);

// For a file compiled into the program, which need not be checked for damage.
absl::StatusOr<std::shared_ptr<const LoadedModel>> LoadTrustedModelFile(
    std::string_view file);

}  // namespace pith
