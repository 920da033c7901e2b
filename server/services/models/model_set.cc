#include "server/services/models/model_set.h"

#include <algorithm>
#include <utility>

#include "engine/model/built_in.h"

namespace pith {

HeldModel::HeldModel(std::string_view name, int version,
                     std::shared_ptr<const LoadedModel> model,
                     std::string_view bytes)
    : record{.name = std::string(name),
             .version = version,
             .checksum = model->checksum,
             .facts = model->facts},
      loaded(std::move(model)),
      file(bytes) {}

const HeldModel* FindIn(const ModelSet& models,
                        const storage::ModelReference& reference) {
  const auto newest =
      std::find_if(models.rbegin(), models.rend(), [&](const HeldModel& model) {
        const storage::ModelRecord& record = model.record;
        if (record.name != reference.name) return false;
        if (reference.version > 0) return record.version == reference.version;
        return reference.alias.empty() ||
               std::ranges::contains(record.aliases, reference.alias);
      });
  return newest == models.rend() ? nullptr : &*newest;
}

std::shared_ptr<const ModelSet> BuiltInSet(std::string_view name) {
  const auto models = std::make_shared<ModelSet>();
  for (const BuiltInModel& model : BuiltInModels()) {
    if (!name.empty() && model.name != name) continue;
    models->emplace_back(model.name, model.version, model.load(), model.file());
  }
  return models;
}

}  // namespace pith
