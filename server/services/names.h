// The names that users give to corpora, models and aliases.
#pragma once

#include <string>
#include <string_view>

#include <absl/status/statusor.h>

#include "storage/models.h"

namespace pith {

// A name is safe in a file name, a method's spec, a log and a shell. The
// failure calls it `field`.
absl::Status CheckName(std::string_view field, std::string_view name);

bool IsBuiltIn(std::string_view model_name);

// Fails unless users may keep models under the name.
absl::Status CheckOwnModelName(std::string_view name);

absl::Status CheckAlias(std::string_view alias);

// Reads "legal", "legal@latest", "legal@2" or "legal@prod".
absl::StatusOr<storage::ModelReference> ParseReference(std::string_view text);

// "legal@2".
std::string VersionName(std::string_view name, int version);

}  // namespace pith
