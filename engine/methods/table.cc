#include "engine/methods/table.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/methods/spec.h"
#include "engine/quote.h"
#include "engine/status.h"

namespace pith {

// Each method's file defines one of these.
using MethodMaker = Method(Spec&, const MethodContext&);
MethodMaker MakeBm25, MakeFeature, MakeFeatureSum, MakeHmm, MakeLead,
    MakeLexRank, MakeLgp, MakeLsa, MakeMrp, MakeNmf, MakeOracle, MakeRm,
    MakeTextRank;

namespace {

struct Entry {
  std::string_view name;
  MethodMaker* make;
};

// The first is the default.
constexpr Entry kMethods[] = {
    {"hmm", MakeHmm},         {"nmf", MakeNmf},
    {"lead", MakeLead},       {"bm25", MakeBm25},
    {"lsa", MakeLsa},         {"rm", MakeRm},
    {"mrp", MakeMrp},         {"lgp", MakeLgp},
    {"lexrank", MakeLexRank}, {"textrank", MakeTextRank},
    {"feature", MakeFeature}, {"feature-sum", MakeFeatureSum},
    {"oracle", MakeOracle},
};

absl::Status UnknownMethod(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Entry& entry : kMethods) names.push_back(entry.name);
  return absl::InvalidArgumentError(fmt::format(
      "unknown method {}; use one of {}", Quote(name), fmt::join(names, ", ")));
}

}  // namespace

absl::StatusOr<Method> MakeMethod(std::string_view spec,
                                  const MethodContext& context) {
  PITH_ASSIGN_OR_RETURN(Spec parsed,
                        Spec::Parse(spec.empty() ? kMethods[0].name : spec));
  const auto* entry = std::ranges::find(kMethods, parsed.name(), &Entry::name);
  if (entry == std::end(kMethods)) return UnknownMethod(parsed.name());
  Method method = entry->make(parsed, context);
  PITH_RETURN_IF_ERROR(parsed.Check());
  method.name = entry->name;
  return method;
}

}  // namespace pith
