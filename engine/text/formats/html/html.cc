// Reads HTML with libxml2's event parser, which builds no tree and can be
// stopped the moment that a page passes a limit.

#include <algorithm>
#include <memory>
#include <mutex>
#include <new>
#include <utility>

#include <fmt/format.h>
#include <libxml/HTMLparser.h>
#include <libxml/parserInternals.h>

#include "engine/status.h"
#include "engine/text/characters.h"
#include "engine/text/formats/html/elements.h"
#include "engine/text/formats/html/entity.h"
#include "engine/text/formats/html/page.h"
#include "engine/text/formats/prose.h"

namespace pith {
namespace {

// libxml2 takes quadratic time in both.
constexpr int kMostAttributes = 256;  // Of one tag.
constexpr int kMostNames = 20'000;    // Distinct ones, of tags and attributes.

constexpr size_t kBufferBytes = 1000;  // Of the text that it reports at once.

// libxml2 would drop control codes, or stop at them.
char Shown(uint8_t byte) { return std::max<uint8_t>(byte, ' '); }

std::string_view View(const xmlChar* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

class HtmlReader {
 public:
  HtmlReader(std::string_view source, const TextLimits& limits)
      : source_(source), limits_(limits), page_(source) {}

  absl::StatusOr<Prose> Read() && {
    static std::once_flag started;
    std::call_once(started, xmlInitParser);
    const std::unique_ptr<htmlParserCtxt, void (*)(htmlParserCtxt*)> parser(
        htmlNewParserCtxt(), htmlFreeParserCtxt);
    if (!parser) throw std::bad_alloc();
    parser_ = parser.get();
    parser->_private = this;
    *parser->sax = {.startElement = Callback<&HtmlReader::Open>,
                    .endElement = Callback<&HtmlReader::Close>,
                    .characters = Callback<&HtmlReader::AddText>,
                    .ignorableWhitespace = Callback<&HtmlReader::AddText>};
    read_ = located_ = MarkSize(source_);
    htmlCtxtReadIO(parser_, Supply, nullptr, this, nullptr, "UTF-8",
                   HTML_PARSE_RECOVER | HTML_PARSE_NOERROR |
                       HTML_PARSE_NOWARNING | HTML_PARSE_NONET |
                       HTML_PARSE_IGNORE_ENC);
    if (parser->errNo == XML_ERR_NO_MEMORY) throw std::bad_alloc();
    PITH_RETURN_IF_ERROR(status_);
    return std::move(page_).Finish();
  }

 private:
  // No exception may pass through libxml2.
  template <auto kMethod, typename... Arguments>
  static void Callback(void* context, Arguments... arguments) {
    auto& reader = *static_cast<HtmlReader*>(
        static_cast<htmlParserCtxt*>(context)->_private);
    try {
      if (reader.status_.ok()) (reader.*kMethod)(arguments...);
    } catch (const std::bad_alloc&) {
      reader.status_ = absl::ResourceExhaustedError("out of memory");
    }
  }

  // Hands libxml2 the next few kilobytes, or none after a failure.
  static int Supply(void* self, char* buffer, int size) {
    auto& reader = *static_cast<HtmlReader*>(self);
    // The array of names and values doubles as it grows.
    if (reader.parser_->maxatts > 4 * kMostAttributes ||
        xmlDictSize(reader.parser_->dict) > kMostNames) {
      reader.status_ = absl::InvalidArgumentError(
          fmt::format("the HTML is past the limit of {} attributes in a tag or "
                      "{} distinct names; send it with the format text",
                      kMostAttributes, kMostNames));
    }
    if (!reader.status_.ok()) return 0;
    const std::string_view chunk = reader.source_.substr(reader.read_, size);
    std::ranges::transform(chunk, buffer, Shown);
    reader.read_ += chunk.size();
    return static_cast<int>(chunk.size());
  }

  void Open(const xmlChar* name, const xmlChar** attributes) {
    // A page may hide its body until a script has run.
    const bool is_page = View(name) == "html" || View(name) == "body";
    uint16_t roles = RolesOfElement(View(name));
    uint16_t id_roles = 0;
    for (; !is_page && attributes != nullptr && *attributes != nullptr;
         attributes += 2) {
      const std::string_view key = View(attributes[0]);
      (key == "id" ? id_roles : roles) |=
          RolesOfAttribute(key, View(attributes[1]));
    }
    page_.Open(roles & kSection ? roles : roles | id_roles);
    if (page_.depth() > limits_.max_nesting) status_ = TooDeep(limits_);
  }

  void Close(const xmlChar* /*name*/) { page_.Close(); }

  // Where the text that libxml2 reports ends in the source: where it has read
  // to, or one character on when a long text fills its buffer.
  size_t EndOf(std::string_view text) const {
    const xmlParserInput& input = *parser_->input;
    const size_t read = std::clamp<size_t>(
        MarkSize(source_) + input.consumed + (input.cur - input.base), located_,
        source_.size());
    const auto ends_at = [&](size_t end) {
      return end >= located_ + text.size() &&
             std::ranges::equal(source_.substr(end - text.size(), text.size()),
                                text, {}, Shown);
    };
    if (text.size() < kBufferBytes || ends_at(read)) return read;
    return read + CharacterAt(source_, read).size;
  }

  // An entity is reported on its own.
  void AddText(const xmlChar* bytes, int size) {
    if (page_.hidden()) return;
    const std::string_view text(reinterpret_cast<const char*>(bytes), size);
    const size_t start = located_;
    located_ = EndOf(text);
    const std::string_view passed = source_.substr(start, located_ - start);
    size_t begin = passed.size() - std::min(passed.size(), text.size());
    if (text.size() <= 4 && passed.substr(begin) != text) {
      const size_t entity = passed.find_last_of("&>");
      if (entity != std::string_view::npos && passed[entity] == '&') {
        return page_.AddText(DecodeEntity(passed.substr(entity)),
                             start + entity, located_);
      }
    }
    while (begin > 0 && IsContinuation(passed[begin])) --begin;
    page_.AddText(passed.substr(begin), start + begin, located_);
  }

  std::string_view source_;
  const TextLimits& limits_;
  Page page_;
  absl::Status status_;
  htmlParserCtxt* parser_ = nullptr;
  size_t read_ = 0;     // By libxml2.
  size_t located_ = 0;  // The end of the last text.
};

}  // namespace

absl::StatusOr<Prose> ReadHtml(std::string_view text,
                               const TextLimits& limits) {
  return HtmlReader(text, limits).Read();
}

}  // namespace pith
