// hmm: a trained model of either kind.

#include "engine/methods/classic/rank.h"
#include "engine/methods/model.h"
#include "engine/methods/neural/rank.h"
#include "engine/methods/spec.h"
#include "engine/methods/table.h"

namespace pith {

Method MakeHmm(Spec& spec, const MethodContext& context) {
  auto found = context.find_model(spec.Text("model", "default"));
  if (!found.ok()) {
    spec.Refuse(found.status());
    return {};
  }
  return {
      .rank =
          [model = *std::move(found)](const Document& document,
                                      const Task& task) {
            return std::visit(
                [&](const auto& kind) { return Rank(kind, document, task); },
                model->parameters);
          },
      .heeds_query = true};
}

}  // namespace pith
