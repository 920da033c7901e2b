#include "engine/text/formats/mail/mime.h"

#include <algorithm>
#include <memory>
#include <mutex>
#include <utility>

#include <gmime/gmime.h>

#include "engine/status.h"
#include "engine/text/affixes.h"
#include "engine/text/characters.h"
#include "engine/text/formats/mail/mailbox.h"

namespace pith {
namespace {

template <typename Object>
using Owned = std::unique_ptr<Object, void (*)(void*)>;

template <typename Object>
Owned<Object> Own(Object* object) {
  return {object, g_object_unref};
}

// The object as its own type, or null if it has another.
template <typename Object>
Object* As(GMimeObject* object, GType type) {
  return g_type_check_instance_is_a(&object->parent_object.g_type_instance,
                                    type)
             ? reinterpret_cast<Object*>(object)
             : nullptr;
}

std::string_view View(const char* text) { return text == nullptr ? "" : text; }

bool HasType(GMimeObject* object, const char* type, const char* subtype) {
  return g_mime_content_type_is_type(object->content_type, type, subtype);
}

std::string_view Parameter(GMimeObject* object, const char* name) {
  return View(g_mime_content_type_get_parameter(object->content_type, name));
}

// Collects the messages and bodies of one message of the source.
class Walker {
 public:
  Walker(std::string_view text, std::vector<MailMessage>& messages)
      : text_(text), header_(HeaderOf(text)), messages_(messages) {}

  // The fields of a message stand on `header`, and its content is `content`.
  void AddMessage(GMimeObject* header, GMimeObject* content) {
    MailMessage message{
        .header = header_,
        .subject =
            std::string(View(g_mime_object_get_header(header, "Subject"))),
        .from = std::string(View(g_mime_object_get_header(header, "From")))};
    const size_t index = messages_.size();
    messages_.emplace_back();
    Walk(content, /*is_whole=*/true, message);
    // What follows a forwarded message, such as a list's footer, comes after
    // it.
    MailMessage rest{.header = header_, .from = message.from};
    for (size_t i = index + 1; i < messages_.size(); ++i) {
      if (messages_[i].bodies.empty()) continue;
      const auto later = std::ranges::upper_bound(
          message.bodies, messages_[i].bodies[0].raw.data(), {},
          [](const Body& body) { return body.raw.data(); });
      rest.bodies.assign(later, message.bodies.end());
      message.bodies.erase(later, message.bodies.end());
      break;
    }
    messages_[index] = std::move(message);
    if (!rest.bodies.empty()) messages_.push_back(std::move(rest));
  }

 private:
  void Walk(GMimeObject* object, bool is_whole, MailMessage& message) {
    if (object == nullptr) return;
    if (HasType(object, "multipart", "encrypted") ||
        HasType(object, "application", "pkcs7-mime") ||
        HasType(object, "application", "x-pkcs7-mime")) {
      message.obstacle =
          "is encrypted or wrapped in S/MIME; open it in a mail program, and "
          "save its text";
    } else if (auto* many =
                   As<GMimeMultipart>(object, g_mime_multipart_get_type())) {
      AddParts(*many, message);
    } else if (auto* carrier = As<GMimeMessagePart>(
                   object, g_mime_message_part_get_type())) {
      if (carrier->message == nullptr) return;
      AddMessage(&carrier->message->parent_object, carrier->message->mime_part);
    } else if (auto* part = As<GMimePart>(object, g_mime_part_get_type())) {
      AddBody(*part, is_whole, message);
    }
  }

  void AddParts(GMimeMultipart& many, MailMessage& message) {
    const bool alternatives =
        HasType(&many.parent_object, "multipart", "alternative");
    if (many.children->len == 0) {
      message.obstacle =
          "is damaged: it lacks the boundary that its Content-Type names; send "
          "its body alone";
    }
    std::vector<Body> chosen;
    for (size_t i = 0; i < many.children->len; ++i) {
      MailMessage part;
      Walk(static_cast<GMimeObject*>(many.children->pdata[i]),
           /*is_whole=*/false, part);
      if (!part.obstacle.empty()) message.obstacle = part.obstacle;
      if (!alternatives) {
        chosen.insert(chosen.end(), part.bodies.begin(), part.bodies.end());
      } else if (IsBetter(part.bodies, chosen)) {
        chosen = std::move(part.bodies);
      }
    }
    message.bodies = std::move(chosen);
  }

  // Plain text shows its quotes best, unless it only points to the HTML.
  static bool IsBetter(const std::vector<Body>& one,
                       const std::vector<Body>& other) {
    constexpr size_t kLongestStub = 300;
    if (one.empty() || other.empty()) return other.empty();
    if (one[0].html == other[0].html) return false;
    const size_t plain = (one[0].html ? other : one)[0].raw.size();
    const size_t html = (one[0].html ? one : other)[0].raw.size();
    return one[0].html == (plain <= kLongestStub && plain * 8 < html);
  }

  // A text of another type, such as a calendar or a patch, is a body only if
  // it is the whole message.
  void AddBody(GMimePart& part, bool is_whole, MailMessage& message) const {
    GMimeObject* object = &part.parent_object;
    const bool html = HasType(object, "text", "html");
    const bool attached =
        object->disposition != nullptr &&
        EqualsIgnoreCase(View(object->disposition->disposition), "attachment");
    if (!(html || HasType(object, "text", is_whole ? "*" : "plain")) ||
        attached || part.content == nullptr) {
      return;
    }
    // The content is a window on the parser's stream.
    const GMimeStream& window = *part.content->stream;
    const size_t begin = std::min<size_t>(window.bound_start, text_.size());
    message.bodies.push_back(
        {.raw = text_.substr(begin, window.bound_end - window.bound_start),
         .encoding = part.encoding == GMIME_CONTENT_ENCODING_BASE64
                         ? TransferEncoding::kBase64
                     : part.encoding == GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE
                         ? TransferEncoding::kQuotedPrintable
                         : TransferEncoding::kNone,
         .charset = std::string(Parameter(object, "charset")),
         .html = html,
         .flowed = EqualsIgnoreCase(Parameter(object, "format"), "flowed"),
         .deletes_space = EqualsIgnoreCase(Parameter(object, "delsp"), "yes")});
  }

  std::string_view text_;
  std::string_view header_;
  std::vector<MailMessage>& messages_;
};

}  // namespace

absl::StatusOr<std::vector<MailMessage>> ParseMail(std::string_view text) {
  static std::once_flag started;
  std::call_once(started, g_mime_init);
  std::vector<MailMessage> messages;
  PITH_RETURN_IF_ERROR(ForEachMessage(text, [&](std::string_view one,
                                                std::string_view lines) {
    const auto stream =
        Own(g_mime_stream_mem_new_with_buffer(lines.data(), lines.size()));
    const auto parser = Own(g_mime_parser_new_with_stream(stream.get()));
    // As a part, it keeps all its fields, and no address is parsed.
    const auto part = Own(g_mime_parser_construct_part(parser.get(), nullptr));
    if (part != nullptr)
      Walker(one, messages).AddMessage(part.get(), part.get());
  }));
  return messages;
}

}  // namespace pith
