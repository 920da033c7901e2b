#include "server/services/models/shelf.h"

#include <algorithm>
#include <fstream>
#include <set>
#include <tuple>

#include <fmt/format.h>
#include <google/protobuf/util/json_util.h>

#include "engine/model/built_in.h"
#include "engine/quote.h"
#include "engine/status.h"
#include "pith/v1/model_file.pb.h"
#include "server/services/names.h"

namespace pith {

namespace {

namespace fs = std::filesystem;
using Entry = v1::ModelIndex::Entry;

ShelvedModel Shelve(std::string_view name, int version,
                    const std::shared_ptr<const LoadedModel>& loaded,
                    std::string_view file) {
  return {.record = {.name = std::string(name),
                     .version = version,
                     .checksum = loaded->checksum,
                     .facts = loaded->facts},
          .loaded = loaded,
          .file = file};
}

absl::Status AboutFile(const fs::path& path, std::string_view fault) {
  return absl::FailedPreconditionError(
      fmt::format("cannot serve {:?}: {}", path.string(), fault));
}

absl::Status AboutFile(const fs::path& path, const absl::Status& failure) {
  return failure.ok() ? failure
                      : AboutFile(path, std::string(failure.message()));
}

absl::StatusOr<std::string> ReadFile(const fs::path& path) {
  std::error_code error;
  const uintmax_t size = fs::file_size(path, error);
  if (error) return AboutFile(path, error.message());
  if (size > kMostModelFileBytes) return AboutFile(path, "it is too large");
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), size)) {
    return AboutFile(path, "it cannot be read; check its permissions");
  }
  return bytes;
}

absl::Status AddToShelf(const fs::path& path, const Entry& entry,
                        Shelf& shelf) {
  PITH_ASSIGN_OR_RETURN(std::string bytes, ReadFile(path));
  const auto file = std::make_shared<const std::string>(std::move(bytes));
  const auto loaded = LoadModelFile(*file);
  if (!loaded.ok()) return AboutFile(path, loaded.status());
  if (!entry.checksum().empty() && entry.checksum() != (*loaded)->checksum) {
    return AboutFile(path,
                     "it is not the file that the index lists; export again");
  }
  shelf.push_back(Shelve(entry.name(), entry.version(), *loaded, *file));
  shelf.back().owner = file;
  shelf.back().record.aliases.assign(entry.aliases().begin(),
                                     entry.aliases().end());
  return absl::OkStatus();
}

absl::Status CheckEntry(const Entry& entry) {
  PITH_RETURN_IF_ERROR(CheckOwnModelName(entry.name()));
  for (const std::string& alias : entry.aliases()) {
    PITH_RETURN_IF_ERROR(CheckAlias(alias));
  }
  return entry.version() > 0 ? absl::OkStatus()
                             : absl::InvalidArgumentError(fmt::format(
                                   "{} has no version", entry.name()));
}

absl::Status ShelveIndexed(const fs::path& path, Shelf& shelf) {
  PITH_ASSIGN_OR_RETURN(const std::string json, ReadFile(path));
  v1::ModelIndex index;
  google::protobuf::util::JsonParseOptions options;
  options.ignore_unknown_fields = true;
  if (!JsonStringToMessage(json, &index, options).ok()) {
    return AboutFile(path, "it is not what `pith model export --all` writes");
  }
  for (const Entry& entry : index.models()) {
    PITH_RETURN_IF_ERROR(AboutFile(path, CheckEntry(entry)));
    const std::string name = VersionName(entry.name(), entry.version());
    PITH_RETURN_IF_ERROR(
        AddToShelf(path.parent_path() / (name + ".pith"), entry, shelf));
  }
  return absl::OkStatus();
}

absl::Status ShelveLoose(const fs::path& folder, Shelf& shelf) {
  std::error_code error;
  for (const fs::path& path : fs::directory_iterator(folder, error)) {
    if (path.extension() != ".pith") continue;
    const auto reference = ParseReference(path.stem().string());
    if (!reference.ok()) return AboutFile(path, reference.status());
    Entry entry;
    entry.set_name(reference->name);
    entry.set_version(std::max(reference->version, 1));
    if (!reference->alias.empty()) entry.add_aliases(reference->alias);
    PITH_RETURN_IF_ERROR(AboutFile(path, CheckEntry(entry)));
    PITH_RETURN_IF_ERROR(AddToShelf(path, entry, shelf));
  }
  return error ? AboutFile(folder, error.message()) : absl::OkStatus();
}

// Every reference must have one meaning.
absl::Status CheckUnambiguous(const fs::path& folder, const Shelf& shelf) {
  std::set<std::string> seen;
  for (const ShelvedModel& model : shelf) {
    std::vector<std::string> labels = model.record.aliases;
    labels.push_back(std::to_string(model.record.version));
    for (const std::string& label : labels) {
      const std::string name = model.record.name + "@" + label;
      if (!seen.insert(name).second) {
        return AboutFile(folder, fmt::format("it has {} twice", name));
      }
    }
  }
  return absl::OkStatus();
}

}  // namespace

const ShelvedModel* FindOnShelf(const Shelf& shelf,
                                const storage::ModelReference& reference) {
  const auto newest = std::find_if(
      shelf.rbegin(), shelf.rend(), [&](const ShelvedModel& model) {
        const storage::ModelRecord& record = model.record;
        if (record.name != reference.name) return false;
        if (reference.version > 0) return record.version == reference.version;
        return reference.alias.empty() ||
               std::ranges::count(record.aliases, reference.alias) > 0;
      });
  return newest == shelf.rend() ? nullptr : &*newest;
}

bool IsBuiltIn(std::string_view name) {
  return std::ranges::count(kBuiltInNames, name) > 0;
}

absl::Status CheckOwnModelName(std::string_view name) {
  PITH_RETURN_IF_ERROR(CheckName("model name", name));
  if (!IsBuiltIn(name)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      fmt::format("the model {} is built in, and cannot be changed; use a name "
                  "of your own",
                  Quote(name)));
}

absl::StatusOr<std::shared_ptr<const Shelf>> BuiltInShelf(
    std::string_view name) {
  const auto shelf = std::make_shared<Shelf>();
  for (const BuiltInModel& model : BuiltInModels()) {
    if (model.name != name) continue;
    shelf->push_back(Shelve(name, model.version, model.load(), model.file()));
  }
  return shelf;
}

absl::StatusOr<std::shared_ptr<const Shelf>> ReadShelf(const fs::path& folder) {
  const fs::path index = folder / "index.json";
  Shelf shelf;
  std::error_code ignored;
  PITH_RETURN_IF_ERROR(fs::exists(index, ignored) ? ShelveIndexed(index, shelf)
                                                  : ShelveLoose(folder, shelf));
  PITH_RETURN_IF_ERROR(CheckUnambiguous(folder, shelf));
  std::ranges::sort(shelf, {}, [](const ShelvedModel& model) {
    return std::tie(model.record.name, model.record.version);
  });
  return std::make_shared<Shelf>(std::move(shelf));
}

}  // namespace pith
