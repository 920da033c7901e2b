#include <simdjson.h>

#include <absl/strings/str_replace.h>

#include "client/failure.h"
#include "client/files/decoder.h"
#include "client/files/office/office.h"

namespace pith::client {
namespace {

// One string, or a list of lines.
std::string SourceOf(simdjson::dom::element cell) {
  const simdjson::dom::element source = cell["source"];
  if (source.is_string()) return std::string(source.get_string().value());
  std::string text;
  for (const std::string_view line : source) text += line;
  return text;
}

}  // namespace

std::string NotebookAsMarkdown(std::string_view json) {
  const simdjson::padded_string padded(WithoutMark(json));
  simdjson::dom::parser parser;
  std::string markdown;
  try {
    for (const simdjson::dom::element cell : parser.parse(padded)["cells"]) {
      const std::string source = SourceOf(cell);
      if (std::string_view(cell["cell_type"]) == "markdown") {
        markdown += source + "\n\n";
      } else {
        // A fence could end early. The comment ends a list, whose item the
        // indented lines would join.
        markdown +=
            "<!-- -->\n\n    " +
            absl::StrReplaceAll(source, {{"\n", "\n    "}, {"\r", ""}}) +
            "\n\n";
      }
    }
  } catch (const simdjson::simdjson_error& error) {
    throw Failure(
        "it is no notebook of format 4 ({}); open it in Jupyter and save it "
        "again",
        error.what());
  }
  return markdown;
}

}  // namespace pith::client
