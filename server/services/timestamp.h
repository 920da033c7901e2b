#pragma once

#include <absl/time/time.h>
#include <google/protobuf/util/time_util.h>

namespace pith {

inline google::protobuf::Timestamp ToProto(absl::Time time) {
  return google::protobuf::util::TimeUtil::MillisecondsToTimestamp(
      absl::ToUnixMillis(time));
}

}  // namespace pith
