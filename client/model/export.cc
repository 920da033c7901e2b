#include "client/model/export.h"

#include <array>
#include <vector>

#include "client/files/input.h"
#include "client/files/output_file.h"
#include "client/json/printer.h"
#include "client/model/view.h"
#include "client/rpc.h"
#include "engine/model/model_file.h"
#include "os/files.h"
#include "pith/v1/models.grpc.pb.h"

namespace pith::client {
namespace {

namespace fs = std::filesystem;
using Stub = v1::ModelService::Stub;

void WriteWhole(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.Write(bytes);
  file.Commit();
}

// OutputFile knows a store by the files beside it, which a backup lacks.
void CheckNoBackup(const std::string& path) {
  constexpr std::string_view kMagic = "SQLite format 3";
  std::error_code absent;
  if (!fs::is_regular_file(path, absent)) return;
  std::array<char, kMagic.size()> start;
  if (os::File::OpenToRead(path).ReadAt(0, start) != kMagic) return;
  throw Failure("{:?} is a store or a backup; name another file", path);
}

// Whether the file holds this version. A damaged one is no model, and may be
// replaced.
bool IsExported(const v1::ModelVersion& model, const fs::path& path) {
  if (std::error_code unknown; !fs::exists(path, unknown)) return false;
  const auto there = LoadModelFile(ReadBytes(path));
  if (!there.ok()) return false;
  if ((*there)->checksum == model.checksum()) return true;
  throw Failure(
      "{:?} holds another model than the store's {}, and replicas may serve "
      "it, so nothing was exported; check --db, or export to a new folder",
      path.string(), VersionName(model));
}

std::string IndexText(const v1::ModelIndex& index) {
  std::string json;
  AppendJson(index, json);
  return json += '\n';
}

}  // namespace

v1::ListModelsResponse ListModels(const Session& session,
                                  const std::string& name) {
  v1::ListModelsRequest request;
  request.set_name(name);
  request.set_page_size(1000);
  return AllPages(session, &Stub::ListModels, request);
}

v1::ModelVersion ExportModel(const Session& session, const std::string& model,
                             const std::string& path) {
  CheckNoBackup(path);
  v1::ExportModelRequest request;
  request.set_model(model);
  const auto response = Call(session, &Stub::ExportModel, request);
  WriteWhole(path, response.file());
  return response.model();
}

v1::ModelIndex ExportAllModels(const Session& session, const fs::path& folder) {
  const v1::ListModelsResponse list = ListModels(session, "");
  v1::ModelIndex index;
  std::vector<std::string> missing;
  for (const v1::ModelVersion& model : list.models()) {
    if (model.built_in()) continue;
    const std::string name = VersionName(model);
    if (name.contains('/')) {
      throw Failure("the daemon lists {:?}, which is not a model's name", name);
    }
    if (!IsExported(model, folder / (name + ".pith"))) missing.push_back(name);
    v1::ModelIndex::Entry& entry = *index.add_models();
    entry.set_name(model.name());
    entry.set_version(model.version());
    entry.set_checksum(model.checksum());
    *entry.mutable_aliases() = model.aliases();
  }

  const std::string path = folder / "index.json";
  std::error_code error;
  // A mistyped --db must not take every model from the replicas.
  if (index.models().empty() && fs::exists(path, error) &&
      ReadBytes(path) != IndexText(index)) {
    throw Failure(
        "the store has no models, so {:?} was kept; check --db, or remove that "
        "file",
        path);
  }
  fs::create_directories(folder, error);
  if (error) {
    throw Failure("cannot make {:?}: {}", folder.string(), error.message());
  }
  for (const std::string& name : missing) {
    ExportModel(session, name, folder / (name + ".pith"));
  }
  WriteWhole(path, IndexText(index));
  return index;
}

}  // namespace pith::client
