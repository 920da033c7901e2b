#include "server/parameters.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "engine/methods/classic/features.h"
#include "engine/methods/classic/rank.h"
#include "engine/status.h"

namespace pith {
namespace {

void Append(const auto& numbers, auto* field) {
  field->Add(numbers.begin(), numbers.end());
}

std::vector<float> Read(const google::protobuf::RepeatedField<float>& field) {
  return {field.begin(), field.end()};
}

void Write(const Scorer& scorer, v1::Scorer& proto) {
  const auto& [net, lexicon] = scorer;
  Append(net.mean, proto.mutable_mean());
  Append(net.scale, proto.mutable_scale());
  Append(net.hidden_weights, proto.mutable_hidden_weights());
  Append(net.hidden_bias, proto.mutable_hidden_bias());
  Append(net.output_weights, proto.mutable_output_weights());
  proto.set_output_bias(net.output_bias);
  proto.set_lexicon(lexicon.weights.data(), lexicon.weights.size());
  proto.set_lexicon_step(lexicon.step);
}

Scorer Read(const v1::Scorer& proto) {
  return {
      .net = {.mean = Read(proto.mean()),
              .scale = Read(proto.scale()),
              .hidden_weights = Read(proto.hidden_weights()),
              .hidden_bias = Read(proto.hidden_bias()),
              .output_weights = Read(proto.output_weights()),
              .output_bias = proto.output_bias()},
      .lexicon = {.weights = {proto.lexicon().begin(), proto.lexicon().end()},
                  .step = proto.lexicon_step()}};
}

void Write(const NeuralModel& model, v1::Parameters& parameters) {
  v1::NeuralParameters& proto = *parameters.mutable_neural();
  Write(model.sentence, *proto.mutable_sentence());
  Write(model.term, *proto.mutable_term());
  Write(model.bigram, *proto.mutable_bigram());
}

void Write(const ClassicModel& model, v1::Parameters& parameters) {
  v1::ClassicParameters& proto = *parameters.mutable_classic();
  proto.set_start(model.chain.start);
  proto.set_stay(model.chain.stay);
  proto.set_enter(model.chain.enter);
  Append(model.mean_in, proto.mutable_mean_in());
  Append(model.mean_out, proto.mutable_mean_out());
  for (const auto& row : model.covariance)
    Append(row, proto.mutable_covariance());
}

absl::StatusOr<Model> Read(const v1::Parameters& parameters) {
  if (parameters.has_neural()) {
    const v1::NeuralParameters& proto = parameters.neural();
    return Model{NeuralModel{.sentence = Read(proto.sentence()),
                             .term = Read(proto.term()),
                             .bigram = Read(proto.bigram())}};
  }
  constexpr int kCount = kClassicFeatureCount;
  const v1::ClassicParameters& proto = parameters.classic();
  if (proto.mean_in_size() != kCount || proto.mean_out_size() != kCount ||
      proto.covariance_size() != kCount * kCount) {
    return absl::InvalidArgumentError(
        "model parameters mean_in, mean_out and covariance must hold 6, 6 and "
        "36 numbers");
  }
  ClassicModel model{.chain = {.start = proto.start(),
                               .stay = proto.stay(),
                               .enter = proto.enter()}};
  std::ranges::copy(proto.mean_in(), model.mean_in.begin());
  std::ranges::copy(proto.mean_out(), model.mean_out.begin());
  for (int n = 0; n < kCount * kCount; ++n) {
    model.covariance[n / kCount][n % kCount] = proto.covariance(n);
  }
  return Model{model};
}

std::string DescribeKind(const ClassicModel& model) {
  std::string text = fmt::format(
      "P(in the summary): {:.3f} at the start, {:.3f} after a sentence that is "
      "in, {:.3f} after one that is out\n\n{:<12}{:>10}{:>10}{:>11}{:>10}\n",
      model.chain.start, model.chain.stay, model.chain.enter, "feature",
      "mean in", "mean out", "deviation", "log-odds");
  const auto weights = DiscriminantOf(model).value_or(Discriminant{}).weights;
  for (size_t f = 0; f < kClassicFeatureCount; ++f) {
    const double deviation = std::sqrt(model.covariance[f][f]);
    text += fmt::format("{:<12}{:>10.4f}{:>10.4f}{:>11.4f}{:>+10.3f}\n",
                        kClassicFeatureNames[f], model.mean_in[f],
                        model.mean_out[f], deviation, weights[f] * deviation);
  }
  return text + "\nlog-odds: what one deviation more of the feature adds.\n";
}

std::string DescribeKind(const NeuralModel& model) {
  std::string text;
  for (const auto& [name, scorer] : {std::pair{"sentence", &model.sentence},
                                     {"term", &model.term},
                                     {"bigram", &model.bigram}}) {
    const std::vector<int8_t>& weights = scorer->lexicon.weights;
    text += fmt::format(
        "{} net: {} inputs, {} units; lexicon: {} of {} weights in use\n", name,
        scorer->net.inputs(), scorer->net.units(),
        weights.size() - std::ranges::count(weights, 0), weights.size());
  }
  return text;
}

}  // namespace

v1::Parameters ToProto(const Model& model) {
  v1::Parameters parameters;
  std::visit([&](const auto& kind) { Write(kind, parameters); },
             model.parameters);
  return parameters;
}

absl::StatusOr<Model> FromProto(const v1::Parameters& parameters) {
  PITH_ASSIGN_OR_RETURN(Model model, Read(parameters));
  PITH_RETURN_IF_ERROR(CheckModel(model));
  return model;
}

std::string Describe(const Model& model) {
  return std::visit([](const auto& kind) { return DescribeKind(kind); },
                    model.parameters);
}

}  // namespace pith
