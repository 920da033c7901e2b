#include "engine/model/codec.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "engine/methods/neural/pass.h"
#include "engine/query/evidence.h"
#include "engine/quote.h"
#include "engine/status.h"
#include "engine/text/words/vectors.h"

namespace pith {
namespace {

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

// Leaves out the features that the net does not use.
void Write(const Scorer& scorer, const NetLayout& layout, v1::Scorer& proto) {
  const Net& net = scorer.net;
  const WordWeights& lexicon = scorer.lexicon;
  std::span<const float> weights = net.hidden_weights;
  const auto next = [&](size_t inputs) {
    const size_t count = inputs * net.units();
    return std::exchange(weights, weights.subspan(count)).first(count);
  };
  for (size_t f = 0; f < net.features(); ++f) {
    const std::span own = next(1);
    if (net.scale[f] == 0) continue;
    proto.add_inputs(std::string(layout.features[f]));
    proto.add_mean(net.mean[f]);
    proto.add_scale(net.scale[f]);
    Append(own, proto.mutable_hidden_weights());
  }
  for (const auto& [name, width] : layout.links) {
    if (weights.empty()) break;
    v1::Link& link = *proto.add_links();
    link.set_name(std::string(name));
    Append(next(width), link.mutable_weights());
  }
  Append(net.hidden_bias, proto.mutable_hidden_bias());
  Append(net.output_weights, proto.mutable_output_weights());
  proto.set_output_bias(net.output_bias);
  proto.set_lexicon(lexicon.weights.data(), lexicon.weights.size());
  proto.set_lexicon_step(lexicon.step);
}

absl::Status ReadFeatures(const v1::Scorer& proto, const NetLayout& layout,
                          Net& net) {
  const size_t inputs = proto.inputs_size(), units = net.units();
  if (std::cmp_not_equal(proto.mean_size(), inputs) ||
      std::cmp_not_equal(proto.scale_size(), inputs) ||
      std::cmp_not_equal(proto.hidden_weights_size(), inputs * units)) {
    return absl::InvalidArgumentError(fmt::format(
        "model parameters {}.mean, scale and hidden_weights must hold a number "
        "for each input, the last for each unit",
        layout.name));
  }
  const std::span known = layout.features;
  net.mean.resize(known.size());
  net.scale.resize(known.size());
  for (size_t n = 0; n < inputs; ++n) {
    const size_t at = std::ranges::find(known, proto.inputs(n)) - known.begin();
    if (at == known.size()) return Unknown("input", proto.inputs(n));
    net.mean[at] = proto.mean(n);
    net.scale[at] = proto.scale(n);
    std::copy_n(proto.hidden_weights().begin() + n * units, units,
                net.hidden_weights.begin() + at * units);
  }
  return absl::OkStatus();
}

absl::Status ReadLink(const v1::Link& link, const NetLayout& layout, Net& net) {
  size_t at = layout.features.size() * net.units();
  for (const auto& [name, width] : layout.links) {
    const size_t size = width * net.units();
    if (name == link.name() && std::cmp_equal(link.weights_size(), size)) {
      std::ranges::copy(link.weights(), net.hidden_weights.begin() + at);
      return absl::OkStatus();
    }
    at += size;
  }
  return Unknown("link of this size and the name", link.name());
}

// Lays the file's weights out as this release has its inputs. Those that the
// file lacks are 0.
absl::StatusOr<Scorer> Read(const v1::Scorer& proto, const NetLayout& layout) {
  constexpr size_t kMostUnits = 1024;
  Scorer scorer{.net = {.hidden_bias = Read(proto.hidden_bias()),
                        .output_weights = Read(proto.output_weights()),
                        .output_bias = proto.output_bias()}};
  if (!proto.lexicon().empty()) {
    const auto* bytes = reinterpret_cast<const int8_t*>(proto.lexicon().data());
    scorer.lexicon = {{bytes, bytes + proto.lexicon().size()},
                      proto.lexicon_step()};
  }
  Net& net = scorer.net;
  if (net.units() > kMostUnits || net.units() % kColumnBlock != 0) {
    return absl::InvalidArgumentError(
        fmt::format("model parameter {}.hidden_bias must hold a multiple of 16 "
                    "numbers, up to 1024",
                    layout.name));
  }
  if (net.empty()) return scorer;
  // Only a model of format 1 has nets that would spend time on unused links.
  const bool linked = !proto.links().empty() || !layout.links_optional;
  net.hidden_weights.resize(
      (linked ? layout.inputs() : layout.features.size()) * net.units());
  PITH_RETURN_IF_ERROR(ReadFeatures(proto, layout, net));
  for (const v1::Link& link : proto.links()) {
    PITH_RETURN_IF_ERROR(ReadLink(link, layout, net));
  }
  return scorer;
}

void Write(const NeuralModel& model, v1::Parameters& parameters) {
  v1::NeuralParameters& proto = *parameters.mutable_neural();
  const std::array parts = {proto.mutable_sentence(), proto.mutable_context(),
                            proto.mutable_term(), proto.mutable_bigram()};
  for (size_t n = 0; n < parts.size(); ++n) {
    Write(model.parts[n], LayoutOf(NetPart(n)), *parts[n]);
  }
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
  const std::array parts = {&proto.sentence(), &proto.context(), &proto.term(),
                            &proto.bigram()};
  for (size_t n = 0; n < parts.size(); ++n) {
    PITH_ASSIGN_OR_RETURN(model.parts[n],
                          Read(*parts[n], LayoutOf(NetPart(n))));
  }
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
  if (model.question) {
    v1::QuestionParameters& proto = *parameters.mutable_question();
    Write(model.question->answer, AnswerLayout(), *proto.mutable_answer());
    Write(model.question->review, ReviewLayout(), *proto.mutable_review());
    Write(model.question->request, RequestLayout(), *proto.mutable_request());
  }
  if (model.question || parameters.has_neural()) {
    parameters.set_word_vectors(std::string(kWordVectorsName));
  }
  return parameters;
}

absl::StatusOr<Parameters> FromProto(const v1::Parameters& message) {
  PITH_ASSIGN_OR_RETURN(Parameters model, message.has_neural()
                                              ? Read(message.neural())
                                              : Read(message.classic()));
  if (message.has_question()) {
    QuestionModel& question = model.question.emplace();
    PITH_ASSIGN_OR_RETURN(question.answer,
                          Read(message.question().answer(), AnswerLayout()));
    PITH_ASSIGN_OR_RETURN(question.review,
                          Read(message.question().review(), ReviewLayout()));
    PITH_ASSIGN_OR_RETURN(question.request,
                          Read(message.question().request(), RequestLayout()));
  }
  if (!message.word_vectors().empty() &&
      message.word_vectors() != kWordVectorsName) {
    return Unknown("word vectors", message.word_vectors());
  }
  PITH_RETURN_IF_ERROR(CheckParameters(model));
  return model;
}

}  // namespace pith
