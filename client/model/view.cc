#include "client/model/view.h"

#include <fmt/format.h>
#include <google/protobuf/util/time_util.h>

#include "client/terminal/output.h"

namespace pith::client {
namespace {

std::string KindOf(const v1::ModelVersion& model) {
  return model.provenance().kind() == v1::MODEL_KIND_CLASSIC ? "classic"
                                                             : "neural";
}

std::string AliasesOf(const v1::ModelVersion& model) {
  return fmt::format("{}", fmt::join(model.aliases(), ","));
}

std::string ToTheSecond(google::protobuf::Timestamp time) {
  time.clear_nanos();
  return google::protobuf::util::TimeUtil::ToString(time);
}

std::string CreationOf(const v1::ModelVersion& model) {
  if (model.built_in()) return "built in";
  return model.has_create_time() ? ToTheSecond(model.create_time()) : "";
}

std::string LabelsOf(const v1::Provenance& provenance) {
  if (provenance.labels() == v1::LABELS_EXTRACT) return "extract";
  if (provenance.labels() == v1::LABELS_ORACLE) return "oracle";
  return "extract, or else oracle";
}

std::string VerdictOf(const v1::TrainingReport& report) {
  if (report.verdict() == v1::VERDICT_BETTER) return "better";
  if (report.verdict() == v1::VERDICT_NO_BETTER) return "no better";
  return report.verdict() == v1::VERDICT_WORSE ? "worse" : "";
}

void PrintCorpora(const v1::Provenance& provenance) {
  Table rows = {{"corpus", "cases", "used", "words", "checksum"}};
  for (const v1::TrainingCorpus& corpus : provenance.corpora()) {
    rows.push_back({corpus.name(), fmt::to_string(corpus.cases()),
                    fmt::to_string(corpus.cases_used()),
                    fmt::to_string(corpus.words()),
                    corpus.checksum().substr(0, 12)});
  }
  PrintTable(rows);
}

void PrintScores(const v1::TrainingReport& report) {
  const auto points = [](double x) { return fmt::format("{:.1f}", x); };
  const bool is_rouge = report.metric() != "answers-kept";
  Table rows = {{fmt::format("{} held-back cases", report.held_back_cases())}};
  if (is_rouge) rows[0].insert(rows[0].end(), {"rouge-1", "rouge-2"});
  rows[0].insert(rows[0].end(), {is_rouge ? "mean" : "answers kept",
                                 "new model's gain (95%)"});
  for (const v1::HeldBackScore& score : report.scores()) {
    auto& row = rows.emplace_back(1, score.system());
    if (is_rouge)
      row.insert(row.end(), {points(score.rouge_1()), points(score.rouge_2())});
    row.push_back(points(score.score()));
    rows.back().push_back(score.system() == "new"
                              ? ""
                              : fmt::format("{:+.1f} ({:+.1f} to {:+.1f})",
                                            score.gain(), score.gain_low(),
                                            score.gain_high()));
  }
  PrintTable(rows);
}

}  // namespace

std::string VersionName(const v1::ModelVersion& model) {
  return fmt::format("{}@{}", model.name(), model.version());
}

void PrintModels(const v1::ListModelsResponse& list) {
  Table rows = {
      {"model", "aliases", "kind", "cases", "against default", "created"}};
  for (const v1::ModelVersion& model : list.models()) {
    int64_t cases = 0;
    for (const v1::TrainingCorpus& corpus : model.provenance().corpora()) {
      cases += corpus.cases_used();
    }
    rows.push_back({VersionName(model), AliasesOf(model), KindOf(model),
                    fmt::to_string(cases),
                    model.built_in() ? "" : VerdictOf(model.report()),
                    CreationOf(model)});
  }
  PrintTable(rows);
}

void PrintHistory(const std::string& name,
                  const v1::ListAliasMovesResponse& history) {
  const auto version = [&](int number) {
    return number == 0 ? "none" : fmt::format("{}@{}", name, number);
  };
  Table rows = {{"time", "alias", "from", "to", "by"}};
  for (const v1::AliasMove& move : history.moves()) {
    rows.push_back({ToTheSecond(move.time()), move.alias(),
                    version(move.previous_version()), version(move.version()),
                    move.rollback()       ? "rollback"
                    : move.version() == 0 ? "delete"
                                          : "alias"});
  }
  PrintTable(rows);
}

void PrintModel(const v1::ModelVersion& model) {
  Table facts = {{"model", VersionName(model)},
                 {"aliases", AliasesOf(model)},
                 {"kind", KindOf(model)},
                 {"labels", LabelsOf(model.provenance())},
                 {"seed", fmt::to_string(model.provenance().seed())},
                 {"created", CreationOf(model)},
                 {"checksum", model.checksum()}};
  std::erase_if(facts, [](const auto& row) { return row.back().empty(); });
  PrintTable(facts);
  Print("\n");
  PrintCorpora(model.provenance());
  if (!model.report().scores().empty()) {
    Print("\n");
    PrintScores(model.report());
  }
  if (model.has_report()) PrintText("\n" + model.report().advice() + "\n");
  if (!model.description().empty()) PrintText("\n" + model.description());
}

}  // namespace pith::client
