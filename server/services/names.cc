#include "server/services/names.h"

#include <algorithm>
#include <charconv>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "engine/model/built_in.h"
#include "engine/quote.h"
#include "engine/status.h"

namespace pith {
namespace {

constexpr size_t kLongestName = 100;
constexpr std::string_view kLatest = "latest";

bool IsNameCharacter(char c) {
  return absl::ascii_isalnum(c) || c == '.' || c == '_' || c == '-';
}

bool IsNumber(std::string_view text) {
  return std::ranges::all_of(text, absl::ascii_isdigit);
}

}  // namespace

absl::Status CheckName(std::string_view field, std::string_view name) {
  if (!name.empty() && name.size() <= kLongestName &&
      absl::ascii_isalnum(name.front()) &&
      std::ranges::all_of(name, IsNameCharacter)) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      fmt::format("the {} {} is not valid; use up to {} ASCII letters, digits, "
                  "\".\", \"_\" and \"-\", starting with a letter or digit",
                  field, Quote(name), kLongestName));
}

bool IsBuiltIn(std::string_view model_name) {
  return std::ranges::count(BuiltInModels(), model_name, &BuiltInModel::name) >
         0;
}

absl::Status CheckOwnModelName(std::string_view name) {
  PITH_RETURN_IF_ERROR(CheckName("model name", name));
  if (!IsBuiltIn(name)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      fmt::format("the model {} is built in, and cannot be changed; use a name "
                  "of your own",
                  Quote(name)));
}

absl::Status CheckAlias(std::string_view alias) {
  PITH_RETURN_IF_ERROR(CheckName("alias", alias));
  if (!IsNumber(alias) && alias != kLatest) return absl::OkStatus();
  return absl::InvalidArgumentError(fmt::format(
      "the alias {} already means a version; use a word such as \"prod\"",
      Quote(alias)));
}

absl::StatusOr<storage::ModelReference> ParseReference(std::string_view text) {
  const size_t at = text.find('@');
  storage::ModelReference reference{.name = std::string(text.substr(0, at))};
  PITH_RETURN_IF_ERROR(CheckName("model name", reference.name));
  if (at == std::string_view::npos) return reference;

  const std::string_view label = text.substr(at + 1);
  if (IsNumber(label)) {
    std::from_chars(label.begin(), label.end(), reference.version);
    if (reference.version > 0) return reference;
    return absl::InvalidArgumentError(
        fmt::format("the model {} needs an alias or a version from 1 after its "
                    "\"@\", as in \"legal@prod\" or \"legal@2\"",
                    Quote(text)));
  }
  if (label != kLatest) {
    PITH_RETURN_IF_ERROR(CheckAlias(label));
    reference.alias = label;
  }
  return reference;
}

std::string VersionName(std::string_view name, int version) {
  return fmt::format("{}@{}", name, version);
}

}  // namespace pith
