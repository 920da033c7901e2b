#include "server/services/models/catalog.h"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "engine/status.h"
#include "server/services/names.h"

namespace pith {
namespace {

constexpr size_t kModelsInMemory = 64;  // A neural one takes about 2 MB.

void AppendAfter(const ModelSet& models, const storage::ModelReference& after,
                 std::vector<storage::ModelRecord>& records) {
  for (const HeldModel& model : models) {
    if (std::tie(model.record.name, model.record.version) >
        std::tie(after.name, after.version)) {
      records.push_back(model.record);
    }
  }
}

}  // namespace

absl::StatusOr<std::shared_ptr<const LoadedModel>> LoadStoredModel(
    const storage::ModelRecord& record, std::string_view file) {
  auto loaded = LoadModelFile(file);
  if (loaded.ok() && (*loaded)->checksum == record.checksum) return loaded;
  return absl::DataLossError(
      fmt::format("the store's copy of {}@{} is corrupt; restore a backup ({})",
                  record.name, record.version,
                  loaded.ok() ? "its checksum is not the recorded one"
                              : std::string(loaded.status().message())));
}

absl::Status ModelCatalog::ServeFolder(const std::filesystem::path& folder) {
  if (folder_ == nullptr) folder_ = std::make_unique<ModelFolder>(folder, log_);
  return folder_->Load();
}

absl::Status ModelCatalog::FolderStatus() const {
  return folder_ == nullptr ? absl::OkStatus() : folder_->status();
}

absl::StatusOr<Model> ModelCatalog::Find(std::string_view reference) {
  PITH_ASSIGN_OR_RETURN(const Reference parsed, ParseReference(reference));
  if (IsBuiltIn(parsed.name)) {
    // Unlike BuiltInSet, this loads no version but the one that is asked for.
    if (auto model = Model::BuiltIn(reference); model.ok()) return model;
  }
  if (const auto models = SetFor(parsed.name)) {
    const HeldModel* found = FindIn(*models, parsed);
    if (found == nullptr) return NotFound(parsed);
    return Model{VersionName(parsed.name, found->record.version),
                 found->loaded};
  }
  PITH_ASSIGN_OR_RETURN(storage::Store * store, store_.OpenIfPresent());
  if (store == nullptr) return NotFound(parsed);
  PITH_ASSIGN_OR_RETURN(const auto identity,
                        storage::ResolveModel(*store, parsed));
  if (!identity) return NotFound(parsed);
  Loaded loaded = Recall(identity->checksum);
  if (loaded == nullptr) return Load(reference);
  return Model{VersionName(parsed.name, identity->version), std::move(loaded)};
}

// Resolves the reference again with its file, in one transaction: the version
// that it meant a moment ago may have been replaced and deleted since.
absl::StatusOr<Model> ModelCatalog::Load(std::string_view reference) {
  std::string file;
  PITH_ASSIGN_OR_RETURN(const auto record, Get(reference, &file));
  PITH_ASSIGN_OR_RETURN(const Loaded loaded, LoadStoredModel(record, file));
  Remember(loaded);
  return Model{VersionName(record.name, record.version), loaded};
}

absl::StatusOr<storage::ModelRecord> ModelCatalog::Get(
    std::string_view reference, std::string* file) {
  PITH_ASSIGN_OR_RETURN(const Reference parsed, ParseReference(reference));
  PITH_ASSIGN_OR_RETURN(auto record, Look(parsed, file));
  if (!record) return NotFound(parsed);
  return *std::move(record);
}

absl::StatusOr<std::vector<storage::ModelRecord>> ModelCatalog::List(
    const Reference& after, int limit) {
  std::vector<storage::ModelRecord> records;
  const bool from_built_in = after.name.empty() || IsBuiltIn(after.name);
  if (from_built_in) AppendAfter(*BuiltInSet(""), after, records);
  const Reference own_after = from_built_in ? Reference{} : after;
  PITH_ASSIGN_OR_RETURN(storage::Store * store,
                        folder_ ? nullptr : store_.OpenIfPresent());
  if (folder_ != nullptr) AppendAfter(*folder_->models(), own_after, records);
  if (store != nullptr) {
    PITH_ASSIGN_OR_RETURN(const auto stored,
                          storage::ListModels(*store, own_after, limit));
    records.insert(records.end(), stored.begin(), stored.end());
  }
  records.resize(std::min<size_t>(records.size(), limit));
  return records;
}

std::shared_ptr<const ModelSet> ModelCatalog::SetFor(
    std::string_view name) const {
  if (IsBuiltIn(name)) return BuiltInSet(name);
  return folder_ == nullptr ? nullptr : folder_->models();
}

absl::StatusOr<std::optional<storage::ModelRecord>> ModelCatalog::Look(
    const Reference& reference, std::string* file) {
  if (const auto models = SetFor(reference.name)) {
    const HeldModel* found = FindIn(*models, reference);
    if (found == nullptr) return std::nullopt;
    if (file != nullptr) *file = found->file;
    return found->record;
  }
  PITH_ASSIGN_OR_RETURN(storage::Store * store, store_.OpenIfPresent());
  if (store == nullptr) return std::nullopt;
  return storage::GetModel(*store, reference, file);
}

absl::Status ModelCatalog::NotFound(const Reference& reference) {
  PITH_ASSIGN_OR_RETURN(const auto newest, Look({reference.name}, nullptr));
  if (!newest) {
    return absl::NotFoundError(fmt::format(
        "there is no model {:?}; `pith model list` shows those that there are",
        reference.name));
  }
  return absl::NotFoundError(fmt::format(
      "the model {0:?} has no {1}; `pith model list {0}` shows what it has",
      reference.name,
      reference.alias.empty() ? fmt::format("version {}", reference.version)
                              : fmt::format("alias {:?}", reference.alias)));
}

ModelCatalog::Loaded ModelCatalog::Recall(std::string_view checksum) {
  const std::lock_guard lock(mutex_);
  const auto found =
      std::ranges::find(recent_, checksum, &LoadedModel::checksum);
  if (found == recent_.end()) return nullptr;
  recent_.splice(recent_.begin(), recent_, found);
  return *found;
}

void ModelCatalog::Remember(Loaded model) {
  const std::lock_guard lock(mutex_);
  recent_.remove_if(
      [&](const Loaded& other) { return other->checksum == model->checksum; });
  recent_.push_front(std::move(model));
  if (recent_.size() > kModelsInMemory) recent_.pop_back();
}

}  // namespace pith
