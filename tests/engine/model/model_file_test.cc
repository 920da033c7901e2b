#include "engine/model/model_file.h"

#include <cmath>

#include <gmock/gmock.h>

#include "engine/model/codec.h"
#include "pith/summarizer.h"
#include "pith/v1/model_file.pb.h"

namespace pith {
namespace {

using ::testing::HasSubstr;

v1::Parameters ParametersOf(std::string_view built_in) {
  return ToProto(Model::BuiltIn(built_in).value().loaded->parameters);
}

absl::StatusOr<Model> Reload(const v1::Parameters& parameters) {
  v1::ModelFile contents;
  contents.set_parameters(parameters.SerializeAsString());
  return Model::FromFile("m", EncodeModelFile(contents));
}

std::vector<float> ScoresBy(const Model& model) {
  const Summary summary =
      Summarizer::Create({.find_model = [&](auto) { return model; }})
          ->Summarize(
              {"The board bought a ferry on Monday. The ferry carries "
               "40 cars. Dogs may ride in its lounge. Fares will rise."},
              {.explain = true})
          .value();
  std::vector<float> scores;
  for (const SummarySentence& sentence :
       summary.explanation.value().sentences) {
    scores.push_back(sentence.score);
  }
  return scores;
}

TEST(ModelFile, NanIsRefusedByFieldThoughTheChecksumHolds) {
  v1::Parameters parameters = ParametersOf("classic");
  EXPECT_TRUE(Reload(parameters).ok());

  parameters.mutable_classic()->set_mean_in(2, std::nan(""));
  const absl::Status refusal = Reload(parameters).status();
  EXPECT_TRUE(absl::IsInvalidArgument(refusal));
  EXPECT_THAT(refusal.ToString(), HasSubstr("mean_in"));
}

TEST(ModelFile, WritingAModelAgainKeepsItsScores) {
  for (const char* name : {"classic", "default@1", "default"}) {
    EXPECT_EQ(ScoresBy(Reload(ParametersOf(name)).value()),
              ScoresBy(Model::BuiltIn(name).value()));
  }
}

TEST(ModelFile, AnInputThatIsLeftOutCountsForNothing) {
  v1::Parameters muted = ParametersOf("default@1"), fewer = muted;
  muted.mutable_neural()->mutable_sentence()->set_scale(0, 0);
  v1::Scorer& scorer = *fewer.mutable_neural()->mutable_sentence();
  const auto drop_first = [](auto* field, int count) {
    field->erase(field->begin(), field->begin() + count);
  };
  drop_first(scorer.mutable_inputs(), 1);
  drop_first(scorer.mutable_mean(), 1);
  drop_first(scorer.mutable_scale(), 1);
  drop_first(scorer.mutable_hidden_weights(), scorer.hidden_bias_size());

  const std::vector<float> scores = ScoresBy(Reload(fewer).value());
  EXPECT_EQ(scores, ScoresBy(Reload(muted).value()));
  EXPECT_NE(scores, ScoresBy(Model::BuiltIn("default@1").value()));
}

TEST(ModelFile, ItsConstantsDecideTheScores) {
  v1::Parameters parameters = ParametersOf("default@1");
  v1::Constant& constant = *parameters.mutable_neural()->add_constants();
  constant.set_name("stickiness");
  constant.set_value(0.5);
  EXPECT_NE(ScoresBy(Reload(parameters).value()),
            ScoresBy(Model::BuiltIn("default@1").value()));
  constant.set_value(2);
  EXPECT_THAT(Reload(parameters).status().ToString(), HasSubstr("stickiness"));
}

TEST(ModelFile, AnInputOfALaterReleaseIsRefusedByName) {
  v1::Parameters parameters = ParametersOf("default");
  parameters.mutable_neural()->mutable_term()->set_inputs(0, "rhyme");
  EXPECT_THAT(Reload(parameters).status().ToString(),
              HasSubstr("no input \"rhyme\"; upgrade"));
}

}  // namespace
}  // namespace pith
