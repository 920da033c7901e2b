#include "server/host.h"

namespace pith {

[[gnu::weak]] absl::Status RunEvaluation(Host&, Job&, const std::string&) {
  return absl::UnimplementedError("this build cannot evaluate");
}

}  // namespace pith
