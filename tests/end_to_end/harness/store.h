// A workspace's default store, seen from outside the programs.
#pragma once

#include <string>

#include <SQLiteCpp/SQLiteCpp.h>

#include "tests/end_to_end/harness/harness.h"

namespace pith::testing {

inline constexpr char kStore[] = ".local/share/pith/pith.db";

// The first value that the query gives.
inline std::string Ask(const Workspace& work, const std::string& sql) {
  return SQLite::Database(work.Path(kStore), SQLite::OPEN_READWRITE, 60'000)
      .execAndGet(sql)
      .getString();
}

}  // namespace pith::testing
