// Reads PresentationML (ECMA-376, part 1, sections 19 and 21).

#include <filesystem>
#include <map>
#include <string>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "client/failure.h"
#include "client/files/office/archive.h"
#include "client/files/office/office.h"
#include "client/html.h"
#include "engine/text/characters.h"

namespace pith::client {
namespace {

constexpr int kDeepest = 100;  // Elements.

// A member of the archive, and the others that it points to.
class Part {
 public:
  Part(Archive& archive, const std::filesystem::path& path) {
    Load(archive, path, xml_, /*needed=*/true);
    pugi::xml_document list;
    Load(archive,
         path.parent_path() / "_rels" / (path.filename().string() + ".rels"),
         list, /*needed=*/false);
    for (const pugi::xml_node relation : list.document_element()) {
      const std::string target =
          (path.parent_path() / relation.attribute("Target").value())
              .lexically_normal()
              .relative_path();
      targets_[relation.attribute("Id").value()] = target;
      if (std::string_view(relation.attribute("Type").value())
              .ends_with("/notesSlide"))
        notes_ = target;
    }
  }

  pugi::xml_node root() const { return xml_.document_element(); }
  const std::string& notes() const { return notes_; }

  std::string TargetOf(const std::string& id) const {
    const auto found = targets_.find(id);
    return found == targets_.end() ? "" : found->second;
  }

 private:
  static void Load(Archive& archive, const std::string& path,
                   pugi::xml_document& xml, bool needed) {
    const std::optional<std::string> bytes = archive.Read(path);
    if (bytes ? !xml.load_buffer(
                    bytes->data(), bytes->size(),
                    pugi::parse_default | pugi::parse_ws_pcdata_single)
              : needed) {
      throw Failure("its part {:?} is missing or damaged; save it again",
                    path.substr(0, 80));
    }
  }

  pugi::xml_document xml_;
  std::map<std::string, std::string> targets_;
  std::string notes_;
};

// Without the prefix, which a writer is free to choose.
template <class Named>
std::string_view NameOf(const Named& named) {
  const std::string_view name = named.name();
  return name.substr(name.find(':') + 1);
}

pugi::xml_node Child(pugi::xml_node node, std::string_view name) {
  return node.find_child(
      [&](pugi::xml_node child) { return NameOf(child) == name; });
}

// The value of r:id or the like, which names another part.
std::string Reference(pugi::xml_node node, std::string_view name) {
  return node
      .find_attribute([&](pugi::xml_attribute attribute) {
        return NameOf(attribute) == name && name != attribute.name();
      })
      .value();
}

std::string TextOf(pugi::xml_node paragraph) {
  std::string html;
  for (const pugi::xml_node run : paragraph) {
    if (NameOf(run) == "br") html += "<br>";
    // A slide's number may be a field in any box.
    if (std::string_view(run.attribute("type").value()) == "slidenum") continue;
    const std::string_view text = Child(run, "t").child_value();
    if (ValidPrefix(text) < text.size())
      throw Failure("a slide is not valid UTF-8; save it again");
    const pugi::xml_node style = Child(run, "rPr");
    const std::string_view strike = style.attribute("strike").value();
    if (strike == "sngStrike" || strike == "dblStrike") continue;
    const int shift = style.attribute("baseline").as_int();
    html += shift == 0
                ? EscapeHtml(text)
                : fmt::format("<{0}>{1}</{0}>", shift > 0 ? "sup" : "sub",
                              EscapeHtml(text));
  }
  return html;
}

class SlideWriter {
 public:
  explicit SlideWriter(Archive& archive) : archive_(archive) {}

  std::string HtmlOf(const Part& slide) && {
    Add(slide.root(), slide, "li", 0);
    if (!slide.notes().empty()) {
      const Part notes(archive_, slide.notes());
      Add(notes.root(), notes, "p", 0);
    }
    return (title_.empty() ? "" : "<h1>" + title_ + "</h1>\n") + body_;
  }

 private:
  // Writes the paragraphs within `node` as elements called `tag`.
  void Add(pugi::xml_node node, const Part& part, std::string_view tag,
           int depth) {
    if (depth > kDeepest)
      throw Failure("a slide is nested deeper than the limit of {} levels",
                    kDeepest);
    const std::string_view name = NameOf(node);
    if (name == "p") return AddParagraph(TextOf(node), tag);
    if (name == "Fallback") return;
    if (name == "relIds")
      return AddDiagram(part.TargetOf(Reference(node, "dm")), depth);
    if (name == "sp") {
      const pugi::xml_node place =
          Child(Child(Child(node, "nvSpPr"), "nvPr"), "ph");
      const std::string_view type = place.attribute("type").value();
      if (type == "sldNum" || type == "dt" || type == "ftr" || type == "hdr")
        return;
      if (type == "title" || type == "ctrTitle") tag = "h1";
    }
    const std::string_view element = name == "tbl"      ? "table"
                                     : name == "tr"     ? "tr"
                                     : name != "tc"     ? ""
                                     : IsInHeader(node) ? "th"
                                                        : "td";
    if (!element.empty()) body_ += fmt::format("<{}>", element);
    for (const pugi::xml_node child : node)
      Add(child, part, name == "tc" ? "" : tag, depth + 1);
    if (!element.empty()) body_ += fmt::format("</{}>", element);
  }

  static bool IsInHeader(pugi::xml_node cell) {
    return NameOf(cell.parent().previous_sibling()) != "tr";
  }

  void AddParagraph(const std::string& html, std::string_view tag) {
    if (html.empty()) return;
    if (tag == "h1") {
      title_ += html + ' ';
    } else {
      body_ +=
          tag.empty() ? html + ' ' : fmt::format("<{0}>{1}</{0}>\n", tag, html);
    }
  }

  // SmartArt keeps its text in a part of its own.
  void AddDiagram(const std::string& path, int depth) {
    if (!archive_.Has(path)) return;
    const Part diagram(archive_, path);
    Add(diagram.root(), diagram, "li", depth + 1);
  }

  Archive& archive_;
  std::string title_;
  std::string body_;
};

}  // namespace

std::string SlidesAsHtml(std::string_view bytes) {
  Archive archive(bytes);
  const Part presentation(archive, "ppt/presentation.xml");
  std::string html;
  for (const pugi::xml_node entry : Child(presentation.root(), "sldIdLst")) {
    if (NameOf(entry) != "sldId") continue;
    const Part slide(archive, presentation.TargetOf(Reference(entry, "id")));
    if (slide.root().attribute("show").as_bool(true))
      html += SlideWriter(archive).HtmlOf(slide);
    html += '\f';
  }
  return html;
}

}  // namespace pith::client
