#include "bench/frame/cases.h"

#include <simdjson.h>

#include <fmt/format.h>

#include "engine/quote.h"

namespace pith::bench {
namespace {

using simdjson::dom::array;
using simdjson::dom::element;

std::string TextAt(element object, std::string_view key) {
  std::string_view text;
  return object[key].get(text) ? "" : std::string(text);
}

std::vector<std::string> TextsAt(element object, std::string_view key) {
  std::vector<std::string> texts;
  if (array items; !object[key].get(items)) {
    for (const element item : items) texts.emplace_back(std::string_view(item));
  }
  return texts;
}

Case CaseOf(element line) {
  const std::string format = TextAt(line, "format");
  Case item{.id = TextAt(line, "id"),
            .format = format == "html"       ? Format::kHtml
                      : format == "markdown" ? Format::kMarkdown
                                             : Format::kText,
            .language = TextAt(line, "language"),
            .query = TextAt(line, "query"),
            .references = TextsAt(line, "references"),
            .extract = TextsAt(line, "extract"),
            .answers = TextsAt(line, "answers"),
            .evidence = TextsAt(line, "evidence"),
            .sentences = TextsAt(line, "sentences")};
  const auto add = [&](element source) {
    item.sources.push_back({std::string(std::string_view(source["text"])),
                            TextAt(source, "title")});
  };
  if (array documents; !line["documents"].get(documents)) {
    for (const element document : documents) add(document);
  } else {
    add(line);
  }
  return item;
}

}  // namespace

Input Case::AsInput() const {
  Input input{.language = language,
              .query = query,
              .references = {references.begin(), references.end()}};
  for (const Source& source : sources) {
    input.texts.push_back({source.text, source.title, format});
  }
  return input;
}

absl::StatusOr<std::vector<Case>> ReadCases(const std::string& path) {
  constexpr size_t kLongestLine = 32 << 20;
  std::vector<Case> cases;
  try {
    simdjson::dom::parser parser;
    simdjson::dom::document_stream lines = parser.load_many(path, kLongestLine);
    for (element line : lines) cases.push_back(CaseOf(line));
  } catch (const simdjson::simdjson_error& error) {
    return absl::InvalidArgumentError(fmt::format(
        "{}, after {} cases: {}", Quote(path), cases.size(), error.what()));
  }
  return cases;
}

void Exit(const std::string& message) {
  std::cerr << message << '\n';
  std::exit(EXIT_FAILURE);
}

}  // namespace pith::bench
