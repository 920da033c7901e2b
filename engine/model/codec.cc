#include "engine/model/codec.h"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "engine/methods/neural/gram_features.h"
#include "engine/methods/neural/sentence_features.h"
#include "engine/quote.h"
#include "engine/status.h"

namespace pith {
namespace {

using Names = std::span<const std::string_view>;

absl::Status Unknown(std::string_view kind, std::string_view name) {
  return absl::InvalidArgumentError(fmt::format(
      "this release knows no {} {}; upgrade Pith", kind, Quote(name)));
}

void Append(const auto& numbers, auto* field) {
  field->Add(numbers.begin(), numbers.end());
}

std::vector<float> Read(const google::protobuf::RepeatedField<float>& field) {
  return {field.begin(), field.end()};
}

void Write(const Scorer& scorer, Names inputs, v1::Scorer& proto) {
  for (const std::string_view name : inputs)
    proto.add_inputs(std::string(name));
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

// Lays the file's inputs out as `known` has them.
absl::StatusOr<Scorer> Read(const v1::Scorer& proto, Names known) {
  constexpr int kMostUnits = 1024;
  const int inputs = proto.inputs_size(), units = proto.hidden_bias_size();
  if (units > kMostUnits || proto.mean_size() != inputs ||
      proto.scale_size() != inputs ||
      proto.hidden_weights_size() != inputs * units) {
    return absl::InvalidArgumentError(
        "model parameters mean, scale and hidden_weights must hold a number "
        "for each input, the last for each of at most 1024 units");
  }
  Net net{.mean = std::vector<float>(known.size()),
          .scale = std::vector<float>(known.size()),
          .hidden_weights = std::vector<float>(known.size() * units),
          .hidden_bias = Read(proto.hidden_bias()),
          .output_weights = Read(proto.output_weights()),
          .output_bias = proto.output_bias()};
  for (int n = 0; n < inputs; ++n) {
    const size_t at = std::ranges::find(known, proto.inputs(n)) - known.begin();
    if (at == known.size()) return Unknown("input", proto.inputs(n));
    net.mean[at] = proto.mean(n);
    net.scale[at] = proto.scale(n);
    std::copy_n(proto.hidden_weights().begin() + n * units, units,
                net.hidden_weights.begin() + at * units);
  }
  return Scorer{
      .net = std::move(net),
      .lexicon = {.weights = {proto.lexicon().begin(), proto.lexicon().end()},
                  .step = proto.lexicon_step()}};
}

void Write(const NeuralModel& model, v1::Parameters& parameters) {
  v1::NeuralParameters& proto = *parameters.mutable_neural();
  Write(model.sentence, SentenceInputs(), *proto.mutable_sentence());
  Write(model.term, TermInputs(), *proto.mutable_term());
  Write(model.bigram, BigramInputs(), *proto.mutable_bigram());
  for (const ConstantField& field : ConstantFields()) {
    v1::Constant& constant = *proto.add_constants();
    constant.set_name(std::string(field.name));
    constant.set_value(model.constants.*field.value);
  }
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

absl::StatusOr<Parameters> Read(const v1::NeuralParameters& proto) {
  NeuralModel model;
  PITH_ASSIGN_OR_RETURN(model.sentence,
                        Read(proto.sentence(), SentenceInputs()));
  PITH_ASSIGN_OR_RETURN(model.term, Read(proto.term(), TermInputs()));
  PITH_ASSIGN_OR_RETURN(model.bigram, Read(proto.bigram(), BigramInputs()));
  const std::span fields = ConstantFields();
  for (const v1::Constant& constant : proto.constants()) {
    const auto field =
        std::ranges::find(fields, constant.name(), &ConstantField::name);
    if (field == fields.end()) return Unknown("constant", constant.name());
    model.constants.*field->value = constant.value();
  }
  return Parameters{std::move(model)};
}

absl::StatusOr<Parameters> Read(const v1::ClassicParameters& proto) {
  constexpr int kCount = kClassicFeatureCount;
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
  return Parameters{model};
}

}  // namespace

v1::Parameters ToProto(const Parameters& model) {
  v1::Parameters parameters;
  std::visit([&](const auto& kind) { Write(kind, parameters); }, model.kind);
  return parameters;
}

absl::StatusOr<Parameters> FromProto(const v1::Parameters& message) {
  PITH_ASSIGN_OR_RETURN(Parameters model, message.has_neural()
                                              ? Read(message.neural())
                                              : Read(message.classic()));
  PITH_RETURN_IF_ERROR(CheckParameters(model));
  return model;
}

}  // namespace pith
