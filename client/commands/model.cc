#include <filesystem>

#include "client/commands/commands.h"
#include "client/files/input.h"
#include "client/files/output_file.h"
#include "client/json/printer.h"
#include "client/model/alias_words.h"
#include "client/model/view.h"
#include "client/rpc.h"
#include "client/terminal/output.h"
#include "pith/v1/models.grpc.pb.h"

namespace pith::client {
namespace {

using Stub = v1::ModelService::Stub;

struct Options {
  std::string model;
  std::string file;
  std::vector<std::string> words;
  bool all = false;
  bool remove = false;
};

// Prints `response` as JSON, or else the line.
void Report(const Session& session, const google::protobuf::Message& response,
            const std::string& line) {
  session.json() ? PrintJson(response) : PrintText(line + "\n");
}

v1::ListModelsResponse ListModels(const Session& session,
                                  const std::string& name) {
  v1::ListModelsRequest request;
  request.set_name(name);
  request.set_page_size(1000);
  return AllPages(session, &Stub::ListModels, request);
}

void List(const Session& session, const Options& options) {
  const v1::ListModelsResponse list = ListModels(session, options.model);
  session.json() ? PrintJson(list) : PrintModels(list);
}

void Show(const Session& session, const Options& options) {
  v1::GetModelRequest request;
  request.set_model(options.model);
  const auto response = Call(session, &Stub::GetModel, request);
  session.json() ? PrintJson(response.model()) : PrintModel(response.model());
}

void DeleteAlias(const Session& session, const Options& options) {
  const std::string alias = fmt::format("{}", fmt::join(options.words, "@"));
  const size_t at = alias.find('@');
  if (at == std::string::npos) throw WrongCall("name the alias, as legal@prod");
  v1::DeleteAliasRequest request;
  request.set_name(alias.substr(0, at));
  request.set_alias(alias.substr(at + 1));
  Report(session, Call(session, &Stub::DeleteAlias, request),
         fmt::format("deleted the alias {}", alias));
}

void Alias(const Session& session, const Options& options) {
  if (options.remove) return DeleteAlias(session, options);
  const AliasMove move = ReadAliasWords(options.words);
  v1::SetAliasRequest request;
  request.set_model(move.target);
  request.set_alias(move.alias);
  const auto response = Call(session, &Stub::SetAlias, request);
  const std::string& name = response.model().name();
  std::string line = fmt::format("{}@{} points at {}", name, move.alias,
                                 VersionName(response.model()));
  if (response.previous_version() != 0) {
    line += fmt::format(" (before: {}@{})", name, response.previous_version());
  }
  Report(session, response, line);
}

v1::ModelVersion ExportTo(const Session& session, const std::string& model,
                          const std::string& path) {
  v1::ExportModelRequest request;
  request.set_model(model);
  const auto response = Call(session, &Stub::ExportModel, request);
  OutputFile file(path);
  file.Write(response.file());
  file.Commit();
  return response.model();
}

// The index comes last, so a replica that reloads meanwhile sees the old set.
void ExportAll(const Session& session, const std::filesystem::path& folder) {
  const v1::ListModelsResponse list = ListModels(session, "");
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) {
    throw Failure("cannot make {:?}: {}", folder.string(), error.message());
  }
  v1::ModelIndex index;
  for (const v1::ModelVersion& model : list.models()) {
    if (model.built_in()) continue;
    const std::string name = VersionName(model);
    if (name.find('/') != std::string::npos) {
      throw Failure("the daemon lists {:?}, which is not a model's name", name);
    }
    ExportTo(session, name, folder / (name + ".pith"));
    v1::ModelIndex::Entry& entry = *index.add_models();
    entry.set_name(model.name());
    entry.set_version(model.version());
    entry.set_checksum(model.checksum());
    *entry.mutable_aliases() = model.aliases();
  }
  std::string json;
  AppendJson(index, json);
  const std::string path = folder / "index.json";
  json += '\n';
  // A mistyped --db must not take every model from the replicas.
  if (index.models().empty() && std::filesystem::exists(path, error) &&
      ReadBytes(path) != json) {
    throw Failure(
        "the store has no models, so {:?} was kept; check --db, or remove that "
        "file",
        path);
  }
  OutputFile file(path);
  file.Write(json);
  file.Commit();
  Report(session, index,
         fmt::format("exported {} version{} to {}", index.models_size(),
                     index.models_size() == 1 ? "" : "s", folder.string()));
}

void Export(const Session& session, const Options& options) {
  if (options.all != options.file.empty()) {
    throw WrongCall("give a model and a file, or --all and a folder");
  }
  if (options.all) return ExportAll(session, options.model);
  const v1::ModelVersion model = ExportTo(session, options.model, options.file);
  if (options.file == "-") return;
  Report(session, model,
         fmt::format("exported {} to {}", VersionName(model), options.file));
}

void Import(const Session& session, const Options& options) {
  v1::ImportModelRequest request;
  request.set_name(options.model);
  request.set_file(ReadBytes(options.file));
  const v1::ModelVersion model = Blaming(
      fmt::format("{} was not imported", FileName(options.file)),
      [&] { return Call(session, &Stub::ImportModel, request).model(); });
  Report(session, model, fmt::format("imported {}", VersionName(model)));
}

void Delete(const Session& session, const Options& options) {
  v1::DeleteModelRequest request;
  request.set_model(options.model);
  request.set_all_versions(options.all);
  const auto response = Call(session, &Stub::DeleteModel, request);
  const std::string name = options.model.substr(0, options.model.find('@'));
  Report(session, response,
         fmt::format("deleted {}@{}", name,
                     fmt::join(response.versions(), ", " + name + "@")));
}

}  // namespace

Command ModelCommand() {
  const auto options = std::make_shared<Options>();
  const Flag model = {"MODEL",
                      "NAME@VERSION, NAME@ALIAS, or NAME for its newest",
                      &options->model, /*required=*/true};
  return {
      .name = "model",
      .help = "Keep, promote and move trained models",
      .verbs = {
          {.name = "list",
           .help = "List the versions and their aliases",
           .examples = {"pith model list", "pith model list legal"},
           .flags = {{"NAME", "Only this model's", &options->model}},
           .run = With(options, List)},
          {.name = "show",
           .help = "Print a version's origin, report and parameters",
           .examples = {"pith model show legal@prod",
                        "pith model show classic"},
           .flags = {model},
           .run = With(options, Show)},
          {.name = "alias",
           .help = "Point an alias at a version; the next request uses it",
           .examples = {"pith model alias legal@prod legal@2",
                        "pith model alias legal prod 1",
                        "pith model alias legal@prod legal@staging",
                        "pith model alias --delete legal@staging"},
           .flags = {{"ALIAS", "NAME@ALIAS, and then the version to point at",
                      &options->words, /*required=*/true},
                     {"--delete", "Remove the alias", &options->remove}},
           .run = With(options, Alias)},
          {.name = "export",
           .help = "Write a version as one self-contained file",
           .examples = {"pith model export legal@prod legal.pith",
                        "pith model export --all /srv/pith/models"},
           .flags = {model,
                     {"FILE", "Where to write it", &options->file},
                     {"--all",
                      "Take a folder in place of both, and write all versions "
                      "and aliases there for `pithd --models`",
                      &options->all}},
           .run = With(options, Export)},
          {.name = "import",
           .help = "Store a model file as the next version of a name",
           .examples = {"pith model import legal legal.pith"},
           .flags = {{"NAME", "The model", &options->model, /*required=*/true},
                     {"FILE", "What `pith model export` wrote", &options->file,
                      /*required=*/true}},
           .run = With(options, Import)},
          {.name = "delete",
           .help = "Delete a version that no alias points at; its runs stay",
           .examples = {"pith model delete legal@1",
                        "pith model delete legal --all"},
           .flags = {{"MODEL", "NAME@VERSION", &options->model,
                      /*required=*/true},
                     {"--all", "Every version of the name", &options->all}},
           .run = With(options, Delete)}}};
}

}  // namespace pith::client
