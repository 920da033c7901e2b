#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pith::client {

// Another program, which turns a kind of file into text.
struct Converter {
  std::string package;               // Debian's, that has it.
  std::vector<std::string> command;  // Reads standard input. No shell sees it.
  std::string_view script;           // What it finds in /dev/fd/3.
};

std::string Convert(const Converter& converter, std::string_view bytes);

}  // namespace pith::client
