#include "client/terminal/output.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "client/failure.h"
#include "os/files.h"
#include "proto/json/code_points.h"

namespace pith::client {
namespace {

[[noreturn]] void CannotWrite() {
  throw Failure("cannot write to standard output: {}; the result is not whole",
                std::strerror(errno));
}

bool IsObeyed(int32_t c) {
  if (c == '\n' || c == '\t') return false;
  return c < 0x20 || (c >= 0x7f && c <= 0x9f) ||  // Invalid, C0 and C1.
         (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

std::string OneLine(std::string_view text) {
  return absl::StrReplaceAll(Printable(text), {{"\n", " "}, {"\t", " "}});
}

// In a terminal's cells. fmt pads by that measure too.
size_t Width(std::string_view text) {
  const size_t wide = 2 * text.size() + 1;
  return wide + text.size() - fmt::formatted_size("{:{}}", text, wide);
}

bool IsNumber(const std::string& cell) {
  return cell.find_first_not_of("0123456789+-.,%") == std::string::npos;
}

}  // namespace

void Print(std::string_view bytes) {
  if (bytes.empty()) return;
  if (std::fwrite(bytes.data(), bytes.size(), 1, stdout) != 1) CannotWrite();
}

void Flush() {
  if (std::fflush(stdout) != 0) CannotWrite();
}

void PrintText(std::string_view text) {
  Print(ToTerminal() ? Printable(text) : text);
}

void PrintTable(const Table& rows) {
  struct Column {
    size_t width = 0;
    bool numbers = true;
  };
  std::vector<Column> columns;
  for (const auto& row : rows) {
    columns.resize(std::max(columns.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) {
      columns[i].width = std::max(columns[i].width, Width(OneLine(row[i])));
      columns[i].numbers &= &row == &rows.front() || IsNumber(row[i]);
    }
  }
  for (const auto& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      line +=
          fmt::format(fmt::runtime(columns[i].numbers ? "{:>{}}  " : "{:{}}  "),
                      OneLine(row[i]), columns[i].width);
    }
    absl::StripTrailingAsciiWhitespace(&line);
    Print(line + "\n");
  }
}

void Note(std::string_view message) {
  std::fflush(stdout);
  std::fputs(fmt::format("pith: {}\n", OneLine(message)).c_str(), stderr);
}

std::string Printable(std::string_view text) {
  std::string printable;
  while (!text.empty()) {
    const CodePoint next = TakeCodePoint(text);
    if (next.value == '\r' && text.starts_with('\n')) continue;
    if (next.value == '\r' || next.value == '\f') {
      printable += '\n';
    } else {
      printable += IsObeyed(next.value) ? "\uFFFD" : next.bytes;
    }
  }
  return printable;
}

bool ToTerminal() {
  static const bool terminal = os::IsTerminal(stdout);
  return terminal;
}

bool UseColour() {
  const char* declined = std::getenv("NO_COLOR");
  return ToTerminal() && (declined == nullptr || *declined == '\0');
}

}  // namespace pith::client
