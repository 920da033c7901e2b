#pragma once

#include <fstream>
#include <sstream>
#include <string>

#include "bench/frame/cases.h"

namespace pith::bench {

inline std::string ReadFile(const std::string& path) {
  std::ostringstream bytes;
  if (!(bytes << std::ifstream(path).rdbuf())) Exit("cannot read " + path);
  return bytes.str();
}

}  // namespace pith::bench
