// hmm: a trained model of either kind.

#include "engine/methods/classic/rank.h"
#include "engine/methods/neural/rank.h"
#include "engine/methods/spec.h"
#include "engine/methods/table.h"
#include "engine/model/model_file.h"

namespace pith {

Method MakeHmm(Spec& spec, const MethodContext& context) {
  auto model = context.find_model(spec.Text("model", "default"));
  if (!model.ok()) {
    spec.Refuse(model.status());
    return {};
  }
  const auto rank = [loaded = model->loaded](const Document& document,
                                             const Task& task) {
    return std::visit(
        [&](const auto& kind) { return Rank(kind, document, task); },
        loaded->parameters.kind);
  };
  return {.rank = rank,
          .query_use = std::holds_alternative<NeuralModel>(
                           model->loaded->parameters.kind)
                           ? QueryUse::kDecides
                           : QueryUse::kSteers,
          .model = *std::move(model)};
}

}  // namespace pith
