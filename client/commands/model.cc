#include "client/commands/commands.h"
#include "client/files/input.h"
#include "client/json/printer.h"
#include "client/model/alias_words.h"
#include "client/model/export.h"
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

// A request with the name and the alias of "legal@prod" or "legal prod".
template <class Request>
Request NamedAlias(const std::vector<std::string>& words, bool needs_alias) {
  const std::string both = fmt::format("{}", fmt::join(words, "@"));
  const size_t at = both.find('@');
  Request request;
  request.set_name(both.substr(0, at));
  if (at != std::string::npos) {
    request.set_alias(both.substr(at + 1));
  } else if (needs_alias) {
    throw WrongCall("name the alias too, as in {}@prod", both);
  }
  return request;
}

void DeleteAlias(const Session& session, const Options& options) {
  const auto request =
      NamedAlias<v1::DeleteAliasRequest>(options.words, /*needs_alias=*/true);
  Report(
      session, Call(session, &Stub::DeleteAlias, request),
      fmt::format("deleted the alias {}@{}", request.name(), request.alias()));
}

// For a SetAliasResponse or a RollBackAliasResponse.
template <class Response>
void ReportMove(const Session& session, const std::string& alias,
                const Response& response) {
  const v1::ModelVersion& model = response.model();
  std::string line = fmt::format("{}@{} points at {}", model.name(), alias,
                                 VersionName(model));
  if (response.previous_version() != 0) {
    line += fmt::format(" (before: {}@{})", model.name(),
                        response.previous_version());
  }
  Report(session, response, line);
  if (model.report().verdict() != v1::VERDICT_WORSE) return;
  Note(fmt::format(
      "{0} is worse than the default, by its own training report; see `pith "
      "model show {0}`",
      VersionName(model)));
}

void Alias(const Session& session, const Options& options) {
  if (options.remove) return DeleteAlias(session, options);
  const AliasMove move = ReadAliasWords(options.words);
  v1::SetAliasRequest request;
  request.set_model(move.target);
  request.set_alias(move.alias);
  ReportMove(session, move.alias, Call(session, &Stub::SetAlias, request));
}

void RollBack(const Session& session, const Options& options) {
  const auto request =
      NamedAlias<v1::RollBackAliasRequest>(options.words, /*needs_alias=*/true);
  ReportMove(session, request.alias(),
             Call(session, &Stub::RollBackAlias, request));
}

void History(const Session& session, const Options& options) {
  const auto request = NamedAlias<v1::ListAliasMovesRequest>(
      options.words, /*needs_alias=*/false);
  const auto history = AllPages(session, &Stub::ListAliasMoves, request);
  session.json() ? PrintJson(history) : PrintHistory(request.name(), history);
}

void Export(const Session& session, const Options& options) {
  if (options.all != options.file.empty()) {
    throw WrongCall("give a model and a file, or --all and a folder");
  }
  if (options.all) {
    const v1::ModelIndex index = ExportAllModels(session, options.model);
    return Report(
        session, index,
        fmt::format("exported {} version{} to {}", index.models_size(),
                    index.models_size() == 1 ? "" : "s", options.model));
  }
  const v1::ModelVersion model =
      ExportModel(session, options.model, options.file);
  if (options.file == "-") return;
  Report(session, model,
         fmt::format("exported {} to {}", VersionName(model), options.file));
}

void Import(const Session& session, const Options& options) {
  v1::ImportModelRequest request;
  request.set_name(options.model);
  request.set_file(ReadBytes(options.file));
  const v1::ModelVersion model = WithErrorPrefix(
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
           .run = With(options, Alias),
           .destructive = true},
          {.name = "rollback",
           .help = "Point an alias at the version that it had before",
           .examples = {"pith model rollback legal@prod"},
           .flags = {{"ALIAS", "NAME@ALIAS", &options->words,
                      /*required=*/true}},
           .run = With(options, RollBack),
           .destructive = true},
          {.name = "history",
           .help = "List every move of a model's aliases, the oldest first",
           .examples = {"pith model history legal",
                        "pith model history legal@prod"},
           .flags = {{"NAME", "The model, or NAME@ALIAS for one alias",
                      &options->words, /*required=*/true}},
           .run = With(options, History)},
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
           .run = With(options, Delete),
           .destructive = true}}};
}

}  // namespace pith::client
