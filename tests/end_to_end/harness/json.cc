#include "tests/end_to_end/harness/json.h"

#include <simdjson.h>

#include <sstream>
#include <stdexcept>

namespace pith::testing {
namespace {

using simdjson::dom::element;

template <class Read>
auto Parsed(std::string_view text, std::string_view wanted, Read read) {
  try {
    simdjson::dom::parser parser;
    return read(parser.parse(text.data(), text.size()).value());
  } catch (const simdjson::simdjson_error&) {
    throw std::runtime_error("no " + std::string(wanted) +
                             " in: " + std::string(text.substr(0, 2000)));
  }
}

}  // namespace

Json::Json(std::string_view text)
    : text_(Parsed(text, "JSON",
                   [](element e) { return simdjson::minify(e); })) {}

bool Json::has(std::string_view key) const {
  return Parsed(text_, key, [&](element e) { return !e[key].error(); });
}

Json Json::operator[](std::string_view key) const {
  return Parsed(text_, key, [&](element e) {
    return Json(simdjson::minify(e[key].value()));
  });
}

std::vector<Json> Json::items() const {
  return Parsed(text_, "list", [](element e) {
    std::vector<Json> items;
    for (const element item : simdjson::dom::array(e)) {
      items.emplace_back(simdjson::minify(item));
    }
    return items;
  });
}

std::vector<std::string> Json::keys() const {
  return Parsed(text_, "object", [](element e) {
    std::vector<std::string> keys;
    for (const auto field : simdjson::dom::object(e)) {
      keys.emplace_back(field.key);
    }
    return keys;
  });
}

std::string Json::string() const {
  return Parsed(text_, "string",
                [](element e) { return std::string(std::string_view(e)); });
}

double Json::number() const {
  return Parsed(text_, "number", [](element e) { return double(e); });
}

int Json::integer() const {
  return Parsed(text_, "integer",
                [](element e) { return static_cast<int>(int64_t(e)); });
}

bool Json::boolean() const {
  return Parsed(text_, "boolean", [](element e) { return bool(e); });
}

std::vector<Json> JsonLines(std::string_view text) {
  std::vector<Json> values;
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) values.emplace_back(line);
  return values;
}

}  // namespace pith::testing
