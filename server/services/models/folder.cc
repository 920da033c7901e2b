#include "server/services/models/folder.h"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>
#include <google/protobuf/util/json_util.h>

#include "engine/status.h"
#include "pith/v1/model_file.pb.h"
#include "server/services/jobs/job.h"
#include "server/services/models/read_file.h"
#include "server/services/names.h"
#include "server/services/periodic.h"

namespace pith {
namespace {

namespace fs = std::filesystem;
using Entry = v1::ModelIndex::Entry;

constexpr char kIndex[] = "index.json";
constexpr std::chrono::seconds kCheckPause(1);
// A failure may pass without a change to the folder, as on a network's disk.
constexpr int kChecksBetweenRetries = 30;

absl::Status AboutFile(const fs::path& path, std::string_view fault) {
  return absl::FailedPreconditionError(
      fmt::format("cannot serve {:?}: {}", path.string(), fault));
}

absl::Status AboutFile(const fs::path& path, const absl::Status& failure) {
  return failure.ok() ? failure
                      : AboutFile(path, std::string(failure.message()));
}

absl::StatusOr<std::string> ReadFile(const fs::path& path) {
  absl::StatusOr<std::string> bytes = pith::ReadFile(path, kMostModelFileBytes);
  return bytes.ok() ? std::move(bytes) : AboutFile(path, bytes.status());
}

// Shares the memory of a model that is in `before` too.
absl::StatusOr<HeldModel> ReadModel(const fs::path& path, const Entry& entry,
                                    const ModelSet& before) {
  PITH_ASSIGN_OR_RETURN(std::string bytes, ReadFile(path));
  const HeldModel* same = FindIn(before, {entry.name(), entry.version()});
  if (same != nullptr && same->file != bytes) same = nullptr;
  const auto file = same != nullptr
                        ? same->owner
                        : std::make_shared<const std::string>(std::move(bytes));
  const auto loaded = same != nullptr ? same->loaded : LoadModelFile(*file);
  if (!loaded.ok()) return AboutFile(path, loaded.status());
  if (!entry.checksum().empty() && entry.checksum() != (*loaded)->checksum) {
    return AboutFile(path,
                     "it is not the file that the index lists; export again");
  }
  HeldModel model(entry.name(), entry.version(), *loaded, *file);
  model.owner = file;
  model.record.aliases.assign(entry.aliases().begin(), entry.aliases().end());
  return model;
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

absl::StatusOr<ModelSet> ReadIndexed(const fs::path& path,
                                     const ModelSet& before) {
  PITH_ASSIGN_OR_RETURN(const std::string json, ReadFile(path));
  v1::ModelIndex index;
  google::protobuf::util::JsonParseOptions options;
  options.ignore_unknown_fields = true;
  if (!JsonStringToMessage(json, &index, options).ok()) {
    return AboutFile(path, "it is not what `pith model export --all` writes");
  }
  ModelSet models;
  for (const Entry& entry : index.models()) {
    PITH_RETURN_IF_ERROR(AboutFile(path, CheckEntry(entry)));
    const std::string name = VersionName(entry.name(), entry.version());
    PITH_ASSIGN_OR_RETURN(
        HeldModel model,
        ReadModel(path.parent_path() / (name + ".pith"), entry, before));
    models.push_back(std::move(model));
  }
  return models;
}

absl::StatusOr<ModelSet> ReadLoose(const fs::path& folder,
                                   const ModelSet& before) {
  ModelSet models;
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
    PITH_ASSIGN_OR_RETURN(HeldModel model, ReadModel(path, entry, before));
    models.push_back(std::move(model));
  }
  if (error) return AboutFile(folder, error.message());
  return models;
}

// Every reference must have one meaning.
absl::Status CheckUnambiguous(const fs::path& folder, const ModelSet& models) {
  std::set<std::string> seen;
  for (const HeldModel& model : models) {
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

absl::StatusOr<ModelSet> ReadFolder(const fs::path& folder, bool indexed,
                                    const ModelSet& before) {
  PITH_ASSIGN_OR_RETURN(ModelSet models,
                        indexed ? ReadIndexed(folder / kIndex, before)
                                : ReadLoose(folder, before));
  if (models.empty() && !before.empty()) {
    return AboutFile(folder,
                     "it has no models now; export them again, or restart the "
                     "replica to serve none");
  }
  PITH_RETURN_IF_ERROR(CheckUnambiguous(folder, models));
  std::ranges::sort(models, {}, [](const HeldModel& model) {
    return std::tie(model.record.name, model.record.version);
  });
  return models;
}

bool HasIndex(const fs::path& folder) {
  std::error_code unknown;
  return fs::exists(folder / kIndex, unknown);
}

// Differs after any change to the folder.
std::string StateOf(const fs::path& folder) {
  std::string state = ReadFile(folder / kIndex).value_or("");
  std::error_code error;
  for (fs::directory_iterator file(folder, error);
       file != fs::directory_iterator(); file.increment(error)) {
    std::error_code gone;
    state += fmt::format("/{} {} {} {}", file->path().filename().string(),
                         file->file_size(gone),
                         file->last_write_time(gone).time_since_epoch().count(),
                         static_cast<int>(file->status(gone).permissions()));
  }
  return state;
}

bool ServeTheSame(const ModelSet& first, const ModelSet& second) {
  const auto meaning = [](const HeldModel& model) {
    return std::tie(model.loaded, model.record.aliases);
  };
  return std::ranges::equal(first, second, {}, meaning, meaning);
}

}  // namespace

ModelFolder::ModelFolder(fs::path path, LogFunction log)
    : path_(std::move(path)),
      log_(log),
      watcher_(Periodically(kCheckPause, [this] { LoadIfChanged(); })) {}

absl::Status ModelFolder::Load() {
  const std::lock_guard loading(loading_);
  seen_ = StateOf(path_);
  const bool indexed = indexed_ || HasIndex(path_);
  absl::StatusOr<ModelSet> read = ReadFolder(path_, indexed, *models());
  const std::lock_guard lock(mutex_);
  status_ = read.status();
  if (!read.ok()) return status_;
  indexed_ = indexed;
  models_ = std::make_shared<const ModelSet>(*std::move(read));
  return status_;
}

std::shared_ptr<const ModelSet> ModelFolder::models() const {
  const std::lock_guard lock(mutex_);
  return models_;
}

absl::Status ModelFolder::status() const {
  const std::lock_guard lock(mutex_);
  return status_;
}

void ModelFolder::LoadIfChanged() {
  const absl::Status earlier = status();
  {
    const std::lock_guard loading(loading_);
    // Only an index tells that the folder is complete.
    if (!indexed_ && !HasIndex(path_)) return;
    const bool retry = !earlier.ok() && ++checks_ % kChecksBetweenRetries == 0;
    if (!retry && StateOf(path_) == seen_) return;
  }
  const std::shared_ptr<const ModelSet> before = models();
  const absl::Status loaded = Catching([this] { return Load(); });
  const std::shared_ptr<const ModelSet> after = models();
  if (loaded.ok() && (!earlier.ok() || !ServeTheSame(*before, *after))) {
    log_(Severity::kInfo, "models_loaded", {{"versions", std::ssize(*after)}});
  } else if (loaded != earlier) {
    log_(Severity::kError, "not_reloaded",
         {{"message", std::string(loaded.message())}});
  }
}

}  // namespace pith
