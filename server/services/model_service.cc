// pith.v1.ModelService

#include <fmt/format.h>

#include "engine/model/describe.h"
#include "pith/v1/models.pb.h"
#include "server/services/calls/routes.h"
#include "server/services/host.h"
#include "server/services/names.h"
#include "server/services/paging.h"
#include "server/services/timestamp.h"
#include "server/services/training/plan.h"
#include "storage/aliases.h"

namespace pith {
namespace {

void Fill(const storage::ModelRecord& record, v1::ModelVersion& message) {
  message.set_name(record.name);
  message.set_version(record.version);
  message.mutable_aliases()->Assign(record.aliases.begin(),
                                    record.aliases.end());
  message.set_checksum(record.checksum);
  message.set_built_in(IsBuiltIn(record.name));
  if (record.create_time) {
    *message.mutable_create_time() = ToProto(*record.create_time);
  }
  v1::ModelFile facts;
  // A damaged model is still listed, so that it can be deleted.
  if (!facts.ParseFromString(record.facts)) return;
  *message.mutable_provenance() = facts.provenance();
  if (facts.has_report()) *message.mutable_report() = facts.report();
}

absl::Status TrainHMM(Call& call, const v1::TrainHMMRequest& request,
                      v1::TrainHMMResponse& response) {
  Host& host = call.host();
  // What can be refused at once should not become a failed job.
  PITH_ASSIGN_OR_RETURN(const TrainingPlan plan,
                        PlanTraining(host.store(), request));
  v1::TrainHMMRequest pinned = request;
  pinned.clear_corpus_checksums();
  for (const storage::Corpus& corpus : plan.corpora) {
    pinned.add_corpus_checksums(corpus.checksum);
  }
  PITH_ASSIGN_OR_RETURN(
      const storage::JobRecord job,
      host.jobs().Run({.kind = storage::JobKind::kTrain,
                       .subject = request.name(),
                       .request = pinned.SerializeAsString(),
                       // Whoever saw it fail does not expect a version later.
                       .resumable = request.job().detach()},
                      request.job(), [&] { return call.Stopped(); }));
  *response.mutable_job() = ToProto(job);
  if (request.job().detach()) return absl::OkStatus();
  PITH_ASSIGN_OR_RETURN(const auto record, host.models().Get(job.outcome));
  Fill(record, *response.mutable_model());
  return absl::OkStatus();
}

absl::Status GetModel(Call& call, const v1::GetModelRequest& request,
                      v1::GetModelResponse& response) {
  ModelCatalog& models = call.host().models();
  PITH_ASSIGN_OR_RETURN(const Model served, models.Find(request.model()));
  PITH_ASSIGN_OR_RETURN(const auto record, models.Get(served.name));
  Fill(record, *response.mutable_model());
  response.mutable_model()->set_description(
      Describe(served.loaded->parameters));
  return absl::OkStatus();
}

absl::Status ListModels(Call& call, const v1::ListModelsRequest& request,
                        v1::ListModelsResponse& response) {
  constexpr size_t kPageBytes = 2 << 20;
  PITH_ASSIGN_OR_RETURN(const int size, PageSize(request.page_size()));
  ModelCatalog& models = call.host().models();
  absl::StatusOr<storage::ModelReference> after = {{request.name()}};
  if (!request.page_token().empty()) {
    after = ParseReference(request.page_token());
    if (!after.ok() || after->version == 0) return BadPageToken();
  } else if (!request.name().empty()) {
    PITH_RETURN_IF_ERROR(CheckName("model name", request.name()));
    PITH_RETURN_IF_ERROR(models.Get(request.name()).status());
  }
  PITH_ASSIGN_OR_RETURN(const auto records, models.List(*after, size + 1));
  for (size_t bytes = 0; const storage::ModelRecord& record : records) {
    if (!request.name().empty() && record.name != request.name()) break;
    if (response.models_size() == size || bytes > kPageBytes) {
      const v1::ModelVersion& last = *response.models().rbegin();
      response.set_next_page_token(VersionName(last.name(), last.version()));
      break;
    }
    Fill(record, *response.add_models());
    bytes += record.facts.size();
  }
  return absl::OkStatus();
}

void LogMove(Host& host, const std::string& name,
             const storage::AliasMove& move, const v1::ModelVersion& target) {
  if (move.version == move.previous_version) return;
  const v1::Verdict verdict = target.report().verdict();
  host.log()(
      verdict == v1::VERDICT_WORSE ? Severity::kWarning : Severity::kInfo,
      move.rollback ? "alias_rolled_back" : "alias_moved",
      {{"alias", name + "@" + move.alias},
       {"from", int64_t{move.previous_version}},
       {"to", int64_t{move.version}},
       {"verdict", std::string(v1::Verdict_Name(verdict))}});
}

// Makes the move, and answers with the version that the alias then points at.
template <class Response>
absl::Status MoveAlias(
    Host& host, const std::string& name,
    absl::FunctionRef<absl::StatusOr<storage::AliasMove>(storage::Store&)> make,
    Response& response) {
  PITH_ASSIGN_OR_RETURN(storage::Store * store, host.store().OpenExisting());
  storage::AliasMove move;
  PITH_RETURN_IF_ERROR(store->Atomically([&]() -> absl::Status {
    PITH_ASSIGN_OR_RETURN(move, make(*store));
    // An alias must not lead callers to a version that cannot be served.
    std::string file;
    PITH_ASSIGN_OR_RETURN(
        const auto record,
        host.models().Get(VersionName(name, move.version), &file));
    Fill(record, *response.mutable_model());
    return LoadStoredModel(record, file).status();
  }));
  response.set_previous_version(move.previous_version);
  LogMove(host, name, move, response.model());
  return absl::OkStatus();
}

absl::Status SetAlias(Call& call, const v1::SetAliasRequest& request,
                      v1::SetAliasResponse& response) {
  Host& host = call.host();
  PITH_RETURN_IF_ERROR(CheckAlias(request.alias()));
  PITH_ASSIGN_OR_RETURN(const auto target, host.models().Get(request.model()));
  PITH_RETURN_IF_ERROR(CheckOwnModelName(target.name));
  const auto set = [&](storage::Store& store) {
    return storage::SetAlias(store, target.name, request.alias(),
                             target.version);
  };
  return MoveAlias(host, target.name, set, response);
}

absl::Status RollBackAlias(Call& call, const v1::RollBackAliasRequest& request,
                           v1::RollBackAliasResponse& response) {
  PITH_RETURN_IF_ERROR(CheckOwnModelName(request.name()));
  PITH_RETURN_IF_ERROR(CheckAlias(request.alias()));
  const auto roll_back = [&](storage::Store& store) {
    return storage::RollBackAlias(store, request.name(), request.alias());
  };
  return MoveAlias(call.host(), request.name(), roll_back, response);
}

absl::Status DeleteAlias(Call& call, const v1::DeleteAliasRequest& request,
                         v1::DeleteAliasResponse&) {
  Host& host = call.host();
  PITH_RETURN_IF_ERROR(CheckOwnModelName(request.name()));
  PITH_RETURN_IF_ERROR(CheckAlias(request.alias()));
  PITH_RETURN_IF_ERROR(host.models().Get(request.name()).status());
  PITH_ASSIGN_OR_RETURN(storage::Store * store, host.store().OpenExisting());
  PITH_ASSIGN_OR_RETURN(
      const storage::AliasMove move,
      storage::DeleteAlias(*store, request.name(), request.alias()));
  LogMove(host, request.name(), move, {});
  return absl::OkStatus();
}

absl::Status ListAliasMoves(Call& call,
                            const v1::ListAliasMovesRequest& request,
                            v1::ListAliasMovesResponse& response) {
  Host& host = call.host();
  PITH_RETURN_IF_ERROR(CheckName("model name", request.name()));
  if (!request.alias().empty()) {
    PITH_RETURN_IF_ERROR(CheckAlias(request.alias()));
  }
  PITH_ASSIGN_OR_RETURN(const int size, PageSize(request.page_size()));
  PITH_ASSIGN_OR_RETURN(const int64_t after,
                        NumberOfPageToken(request.page_token()));
  PITH_ASSIGN_OR_RETURN(storage::Store * store, host.store().OpenIfPresent());
  std::vector<storage::AliasMove> moves;
  if (store != nullptr) {
    PITH_ASSIGN_OR_RETURN(
        moves, storage::ListAliasMoves(*store, request.name(), request.alias(),
                                       after, size + 1));
  }
  if (moves.empty()) {  // A mistyped name must not look like a quiet history.
    const std::string& alias = request.alias();
    return host.models()
        .Get(alias.empty() ? request.name() : request.name() + "@" + alias)
        .status();
  }
  if (std::ssize(moves) > size) {
    moves.pop_back();
    response.set_next_page_token(std::to_string(moves.back().id));
  }
  for (const storage::AliasMove& move : moves) {
    v1::AliasMove& message = *response.add_moves();
    message.set_alias(move.alias);
    message.set_previous_version(move.previous_version);
    message.set_version(move.version);
    message.set_rollback(move.rollback);
    *message.mutable_time() = ToProto(move.time);
  }
  return absl::OkStatus();
}

absl::Status ExportModel(Call& call, const v1::ExportModelRequest& request,
                         v1::ExportModelResponse& response) {
  PITH_ASSIGN_OR_RETURN(
      const auto record,
      call.host().models().Get(request.model(), response.mutable_file()));
  Fill(record, *response.mutable_model());
  // Better to learn of a damaged copy now than when it is needed.
  return LoadStoredModel(record, response.file()).status();
}

absl::Status ImportModel(Call& call, const v1::ImportModelRequest& request,
                         v1::ImportModelResponse& response) {
  PITH_RETURN_IF_ERROR(CheckOwnModelName(request.name()));
  PITH_ASSIGN_OR_RETURN(const auto loaded, LoadModelFile(request.file()));
  PITH_ASSIGN_OR_RETURN(storage::Store * store,
                        call.host().store().OpenOrCreate());
  PITH_ASSIGN_OR_RETURN(
      const auto record,
      storage::AddModel(*store, request.name(), loaded->checksum, loaded->facts,
                        request.file()));
  Fill(record, *response.mutable_model());
  return absl::OkStatus();
}

absl::StatusOr<std::vector<int>> VersionsOf(ModelCatalog& models,
                                            const std::string& name) {
  std::vector<int> versions;
  while (true) {
    const int last = versions.empty() ? 0 : versions.back();
    PITH_ASSIGN_OR_RETURN(const auto next, models.List({name, last}, 1));
    if (next.empty() || next.front().name != name) return versions;
    versions.push_back(next.front().version);
  }
}

absl::Status DeleteModel(Call& call, const v1::DeleteModelRequest& request,
                         v1::DeleteModelResponse& response) {
  Host& host = call.host();
  PITH_ASSIGN_OR_RETURN(const auto record, host.models().Get(request.model()));
  PITH_RETURN_IF_ERROR(CheckOwnModelName(record.name));
  std::vector<int> versions = {record.version};
  if (request.model() == record.name) {
    PITH_ASSIGN_OR_RETURN(versions, VersionsOf(host.models(), record.name));
    if (versions.size() > 1 && !request.all_versions()) {
      return absl::InvalidArgumentError(
          fmt::format("the model {0} has {1} versions; name one, as {0}@{2}, "
                      "or delete them all with --all",
                      record.name, versions.size(), versions.front()));
    }
  } else if (request.all_versions()) {
    return absl::InvalidArgumentError(fmt::format(
        "to delete all versions, give the bare name {}", record.name));
  }
  PITH_ASSIGN_OR_RETURN(storage::Store * store, host.store().OpenExisting());
  response.mutable_versions()->Assign(versions.begin(), versions.end());
  return storage::DeleteModels(*store, record.name, versions);
}

}  // namespace

void AddModelRoutes(Routes& routes) {
  routes.Add(TrainHMM, {.waits = true});
  routes.Add(GetModel);
  routes.Add(ListModels);
  routes.Add(SetAlias);
  routes.Add(DeleteAlias);
  routes.Add(RollBackAlias);
  routes.Add(ListAliasMoves);
  routes.Add(ExportModel);
  routes.Add(ImportModel);
  routes.Add(DeleteModel);
}

}  // namespace pith
