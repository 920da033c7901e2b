#include "engine/text/formats/html/elements.h"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <utility>

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>

#include "engine/text/characters.h"

namespace pith {
namespace {

// Calls `visit` with each word between spaces.
template <typename Visit>
void ForEachName(std::string_view names, Visit visit) {
  for (size_t at = 0; at < names.size();) {
    const auto name = names.substr(at, names.find(' ', at) - at);
    if (!name.empty()) visit(name);
    at += name.size() + 1;
  }
}

class RoleTable {
 public:
  RoleTable(std::initializer_list<std::pair<int, std::string_view>> rows) {
    for (const auto& row : rows) {
      ForEachName(row.second,
                  [&](std::string_view name) { roles_[name] |= row.first; });
    }
  }

  uint16_t Find(std::string_view name) const {
    const auto found = roles_.find(name);
    return found == roles_.end() ? 0 : found->second;
  }

 private:
  absl::flat_hash_map<std::string_view, uint16_t> roles_;
};

// "storyBody", "story_body" and "story-body" all become "story-body".
std::string Hyphenate(std::string_view names) {
  std::string hyphenated;
  char last = ' ';
  for (const char next : names) {
    if (IsUpper(next) && IsLower(last)) hyphenated += '-';
    hyphenated += next == '_'     ? '-'
                  : IsSpace(next) ? ' '
                                  : absl::ascii_tolower(next);
    last = next;
  }
  return hyphenated;
}

uint16_t RolesOfName(std::string_view name, bool is_id) {
  static const auto& whole = *new RoleTable{
      {kHidden,
       "hidden hide d-none sr-only visually-hidden visuallyhidden "
       "screen-reader-text headerlink mw-editsection noprint"},
      {kSection, "section sect1 sect2 sect3 chapter"},
      {kArticle,
       "article article-body article-content article-text entry-content "
       "post-content post-body story-body main main-content content "
       "mw-parser-output markdown-body"},
      {kChrome,
       "author date tags meta top header site-header page-header skip more "
       "footnote footnotes references reflist hatnote infobox thumb "
       "legalnotice"},
  };
  static const auto& parts = *new RoleTable{
      {kChrome,
       "ad ads advert advertisement banner breadcrumb breadcrumbs byline "
       "caption comment comments consent cookie cookies copyright credit "
       "disqus footer gdpr masthead menu modal nav navbar navbox navfooter "
       "navheader navigation newsletter outbrain pager pagination paywall "
       "popup promo recommended related share sharing sidebar signup social "
       "sphinxsidebar sponsor sponsored subscribe subscription taboola teaser "
       "toc toolbar trending"},
  };
  uint16_t roles = whole.Find(name);
  // "has-sidebar" and "tag-social" describe the page, and an id of many words
  // is a section's title.
  for (const std::string_view prefix :
       {"has-", "with-", "no-", "tag-", "category-"}) {
    if (name.starts_with(prefix)) return roles;
  }
  if (is_id && std::ranges::count(name, '-') > 2) return roles;
  for (size_t at = 0; at < name.size();) {
    const auto part = name.substr(at, name.find('-', at) - at);
    roles |= parts.Find(part);
    at += part.size() + 1;
  }
  return is_id ? roles & ~kHidden : roles;
}

uint16_t RolesOfNames(std::string_view names, bool is_id) {
  uint16_t roles = 0;
  bool shown_when_wide = false;  // As in "hidden md:block".
  ForEachName(Hyphenate(names), [&](std::string_view name) {
    roles |= RolesOfName(name, is_id);
    shown_when_wide |= name.ends_with("block") || name.ends_with("flex");
  });
  return shown_when_wide ? roles & ~kHidden : roles;
}

bool StyleHides(std::string_view style) {
  std::string rules = Hyphenate(style);
  std::erase(rules, ' ');
  return rules.find("display:none") != std::string::npos ||
         rules.find("visibility:hidden") != std::string::npos;
}

}  // namespace

uint16_t RolesOfElement(std::string_view name) {
  static const auto& elements = *new RoleTable{
      {kBreaksText,
       "blockquote body center details div dl fieldset hgroup hr ol section "
       "tbody tfoot thead tr ul"},
      {kBreaksText | kParagraphRole, "p dd"},
      {kBreaksText | kItem, "li"},
      {kBreaksText | kHeadingRole, "h1 h2 h3 h4 h5 h6 dt summary legend"},
      {kTopHeading, "h1"},
      {kBreaksText | kNotProse,
       "address caption figcaption figure listing pre xmp"},
      {kBreaksText | kChrome,
       "aside dialog footer form header menu nav noscript search"},
      {kBreaksText | kArticle, "article main"},
      {kBreaksText | kTable, "table"},
      {kBreaksText | kCell, "td th"},
      {kHeaderCell, "th"},
      {kHidden,
       "annotation annotation-xml audio button canvas datalist iframe noembed "
       "noframes object rp rt script select style svg template textarea title "
       "video"},
      {kLineBreak, "br"},
      {kSection, "section h1 h2 h3 h4 h5 h6"},
      {kInlineCode, "code kbd samp tt"},
  };
  return elements.Find(name);
}

uint16_t RolesOfAttribute(std::string_view name, std::string_view value) {
  static const auto& landmarks = *new RoleTable{
      {kChrome,
       "alert alertdialog banner complementary contentinfo dialog doc-endnotes "
       "doc-footnote doc-toc menu menubar navigation search toolbar"},
      {kArticle, "article main articleBody"},
  };
  if (name == "class" || name == "id") return RolesOfNames(value, name == "id");
  if (name == "href") return kLink;
  if (name == "role" || name == "itemprop") return landmarks.Find(value);
  const bool hidden = name == "hidden" ||
                      (name == "aria-hidden" && value == "true") ||
                      (name == "style" && StyleHides(value));
  return hidden ? kHidden : 0;
}

}  // namespace pith
