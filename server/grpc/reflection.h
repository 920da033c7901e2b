// gRPC's reflection service, versions v1 and v1alpha. gRPC's own lists only
// generated services, and before 1.56 has no v1.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "server/grpc/blocking_stream.h"

namespace pith {

// `path` is such as "/grpc.health.v1.Health/Check".
bool IsReflection(std::string_view path);

// Lists `services`, and those for health and reflection.
void ServeReflection(const std::set<std::string>& services,
                     BlockingStream& stream);

}  // namespace pith
