#pragma once

#include <google/protobuf/stubs/common.h>
#include <google/protobuf/util/json_util.h>

namespace pith::compat {

// Has fields printed also at their default values.
inline void PrintDefaults(google::protobuf::util::JsonPrintOptions& options) {
#if GOOGLE_PROTOBUF_VERSION >= 5026000
  options.always_print_fields_with_no_presence = true;
#else
  options.always_print_primitive_fields = true;
#endif
}

}  // namespace pith::compat
