#include "engine/model/built_in.h"

#include <fmt/format.h>

#include "engine/quote.h"
#include "pith/model.h"

namespace pith {

namespace embedded {
std::string_view Classic1();
std::string_view Default1();
std::string_view Default2();
}  // namespace embedded

namespace {

template <std::string_view (*kFile)()>
const std::shared_ptr<const LoadedModel>& LoadOnce() {
  static const auto& loaded = *new auto(LoadTrustedModelFile(kFile()).value());
  return loaded;
}

template <std::string_view (*kFile)()>
constexpr BuiltInModel Embedded(std::string_view name, int version) {
  return {name, version, kFile, LoadOnce<kFile>};
}

constexpr BuiltInModel kModels[] = {
    Embedded<embedded::Classic1>("classic", 1),
    Embedded<embedded::Default1>("default", 1),
    Embedded<embedded::Default2>("default", 2),
};

}  // namespace

std::span<const BuiltInModel> BuiltInModels() { return kModels; }

const Parameters& DefaultParameters() {
  return BuiltInModels().back().load()->parameters;
}

const QuestionModel& RankerOf(const Parameters* model) {
  if (model != nullptr && model->question) return *model->question;
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the default has one.
  return *DefaultParameters().question;
}

absl::StatusOr<Model> Model::BuiltIn(std::string_view reference) {
  if (reference.ends_with("@latest")) {
    reference = reference.substr(0, reference.find('@'));
  }
  for (size_t n = std::size(kModels); n-- > 0;) {
    const BuiltInModel& model = kModels[n];
    std::string name = fmt::format("{}@{}", model.name, model.version);
    if (reference == model.name || reference == name) {
      return Model{std::move(name), model.load()};
    }
  }
  return absl::NotFoundError(fmt::format(
      "there is no built-in model {}; use \"default\" or \"classic\"",
      Quote(reference)));
}

}  // namespace pith
