#pragma once

#include "client/terminal/output.h"
#include "proto/json/printer.h"

namespace pith::client {

// Prints `message` as a line of standard output.
inline void PrintJson(const google::protobuf::Message& message) {
  std::string line;
  AppendJson(message, line);
  Print(line += '\n');
}

}  // namespace pith::client
