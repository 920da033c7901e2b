#include "server/services/models/tokenizers.h"

#include <utility>

#include <fmt/format.h>

#include "engine/quote.h"
#include "engine/status.h"
#include "pith/tokenizer.h"
#include "server/services/models/read_file.h"

namespace pith {

absl::Status Tokenizers::Add(const std::string& named_file) {
  const size_t sign = named_file.find('=');
  const std::string name = named_file.substr(0, sign);
  const std::lock_guard lock(mutex_);
  if (sign == std::string::npos || name.empty() || loaded_.contains(name)) {
    return absl::InvalidArgumentError(
        fmt::format("--tokenizer {} must be NAME=FILE, with a name of its own",
                    Quote(named_file)));
  }
  return Load(name, named_file.substr(sign + 1));
}

absl::StatusOr<std::shared_ptr<const TokenCounter>> Tokenizers::Find(
    const std::string& name) {
  const std::lock_guard lock(mutex_);
  if (names_are_files_ && !loaded_.contains(name))
    PITH_RETURN_IF_ERROR(Load(name, name));
  if (const auto found = loaded_.find(name); found != loaded_.end())
    return found->second;
  std::string names;
  for (const auto& [known, tokenizer] : loaded_)
    names.append(names.empty() ? "" : ", ").append(known);
  return absl::NotFoundError(
      fmt::format("the daemon has no tokenizer {}; it has {}, and takes more "
                  "with --tokenizer NAME=FILE",
                  Quote(name), names.empty() ? "none" : names));
}

absl::Status Tokenizers::Load(const std::string& name,
                              const std::filesystem::path& file) {
  const auto load =
      [&]() -> absl::StatusOr<std::shared_ptr<const TokenCounter>> {
    PITH_ASSIGN_OR_RETURN(const std::string bytes,
                          ReadFile(file, kMostTokenizerBytes));
    return LoadTokenizer(bytes);
  };
  auto tokenizer = load();
  if (!tokenizer.ok()) {
    return absl::InvalidArgumentError(
        fmt::format("--tokenizer {}: {}", Quote(file.string()),
                    std::string(tokenizer.status().message())));
  }
  loaded_[name] = *std::move(tokenizer);
  return absl::OkStatus();
}

}  // namespace pith
