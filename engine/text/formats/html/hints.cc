#include "engine/text/formats/html/hints.h"

#include <algorithm>
#include <array>

#include "engine/text/characters.h"
#include "engine/text/formats/html/tokenizer.h"
#include "engine/text/keywords.h"

namespace pith {
namespace {

// Bits that only the words of a name have.
constexpr uint32_t kDescribes =
    1 << 28;  // What follows is no claim: "has-sidebar".
constexpr uint32_t kInside = 1 << 29;  // "text" in "tooltip-text".
constexpr uint32_t kShownWhenWide = 1 << 30;

// The lists are model-written.
constexpr Keywords<1024> kWords = {
    {0, "commentary headerless authority authorize* promotion"},
    {kCommentsHint,
     "comment* kommentar* comentario* disqus* discussion respond reply replies "
     "responses reactions"},
    {kRelatedHint,
     "related* recommend* teaser* trending popular outbrain taboola similar "
     "more mehr readmore latest recent next prev previous suggest* promo "
     "promos recirc* upnext weitere* verwandt*"},
    {kNavigationHint,
     "nav navi navbar* navbox* navigation* navfooter navheader subnav mainnav "
     "topnav menu menus submenu menubar breadcrumb* crumbs pager pagination "
     "paging toc toolbar skip hatnote"},
    {kFooterHint,
     "footer* foot colophon copyright* disclaimer legal legalnotice imprint "
     "impressum"},
    {kSidebarHint,
     "sidebar* sphinxsidebar* aside side rail secondary marginal* infobox"},
    {kShareHint,
     "share shares sharing sharebar sharedaddy shariff social* addthis follow "
     "like likes rating print"},
    {kPromptHint,
     "cookie* consent* gdpr privacy newsletter* subscri* signup login register "
     "registration paywall modal overlay popup dialog donate donation cta "
     "contact kontakt abo alert notification feedback"},
    {kAdvertHint,
     "ad ads advert* adsense sponsor* banner* werbung anzeige dfp affiliate"},
    {kAuthorHint, "author* autor autoren bio about profile vcard"},
    {kBylineHint,
     "byline* meta metadata postmeta* date dateline datum time timestamp "
     "published posted updated tags taglist keywords categories topics"},
    {kHeaderHint, "header* head masthead hero title headline"},
    {kPictureHint,
     "caption* credit* figure gallery image images img photo picture media "
     "video player slider slideshow carousel thumb thumbnail bild"},
    {kCaptionHint, "caption figcaption thumbcaption bildunterschrift"},
    {kWidgetHint, "widget* textwidget card cards box list item embed tweet"},
    {kFormHint, "form search button btn"},
    {kArticleHint,
     "article* artikel* post entry story hentry blogpost beitrag"},
    {kBodyHint,
     "articlebody articletext storybody storytext storycontent postbody "
     "postcontent entrytext bodytext richtext rte prose markdown wysiwyg"},
    {kContentHint, "content* main maincontent body text txt copy inhalt"},
    {kLeadHint,
     "lead lede intro introduction standfirst summary abstract subtitle "
     "subheadline dek excerpt chapo vorspann description"},
    {kFootnotesHint, "footnote* endnote* fussnote*"},
    {kReferencesHint, "references reflist refbegin bibliography citations"},
    {kPopupHint, "tooltip* popover* popup hovercard* rollover* hover"},
    {kCardHint, "tooltiptext tooltipcontent"},
    {kInside, "text content body block box card inner bubble"},
    {kDescribes, "has no not with without tag category format is show enable"},
};

constexpr Keywords<128> kWholeNames = {
    {kHiddenHint,
     "hidden hide d-none is-hidden sr-only visually-hidden visuallyhidden "
     "screen-reader-text element-invisible headerlink mw-editsection noprint "
     "mw-cite-backlink footnote-back katex-html material-icons*"},
    {kNoteLinkHint, "footnote-ref* footnote-anchor footnote-link noteref"},
    {kRaisedHint, "sup superscript"},
    {kBodyHint, "mw-parser-output"},
};

uint32_t HintsOfName(std::string_view name) {
  if (const uint32_t whole = kWholeNames.Find(name)) return whole;
  // Such as "md:block", which undoes "hidden".
  if (name.contains(':')) {
    return name.ends_with("block") || name.ends_with("flex") ? kShownWhenWide
                                                             : 0;
  }
  const auto is_lower = [](char byte) {
    return static_cast<uint8_t>(byte - 'a') < 26;
  };
  uint32_t hints = 0;
  for (size_t at = 0; at < name.size() && !(hints & kDescribes);) {
    // "storyBody", "STORY_BODY" and "story-body2" all have two words.
    const size_t begin = at;
    while (at < name.size() && static_cast<uint8_t>(name[at] - 'A') < 26) ++at;
    while (at < name.size() && is_lower(name[at])) ++at;
    hints |= kWords.Find(name.substr(begin, at - begin));
    at += at == begin;
  }
  const auto both = [&](uint32_t pair) { return (hints & pair) == pair; };
  if (both(kArticleHint | kContentHint)) hints |= kBodyHint;
  // "article-body--hover-links" only styles its links.
  if (both(kPopupHint | kInside) && !(hints & (kArticleHint | kBodyHint)))
    hints |= kCardHint;
  return hints & ~(kDescribes | kInside);
}

}  // namespace

uint32_t HintsOfTag(Tag tag) {
  switch (tag) {
    case "nav"_tag:
    case "menu"_tag:
      return kNavigationHint;
    case "footer"_tag:
      return kFooterHint;
    case "aside"_tag:
      return kSidebarHint;
    case "dialog"_tag:
      return kPromptHint;
    case "address"_tag:
      return kAuthorHint;
    case "time"_tag:
      return kBylineHint;
    case "header"_tag:
      return kHeaderHint;
    case "figure"_tag:
      return kPictureHint;
    case "form"_tag:
    case "label"_tag:
    case "search"_tag:
      return kFormHint;
    case "article"_tag:
      return kArticleHint;
    case "main"_tag:
      return kContentHint;
    default:
      return 0;
  }
}

uint32_t HintsOfClasses(std::string_view classes) {
  uint32_t hints = 0;
  ForEachName(classes,
              [&](std::string_view name) { hints |= HintsOfName(name); });
  return hints & kShownWhenWide ? hints & ~(kHiddenHint | kShownWhenWide)
                                : hints;
}

// A heading's id spells its title, and so may a section's or one of many words.
uint32_t HintsOfId(std::string_view id, Tag tag) {
  if (IsA(tag, kHeadingTag) || std::ranges::count(id, '-') > 2) return 0;
  const uint32_t hints = HintsOfName(id) & (kHiddenHint - 1);
  if (tag != "section"_tag) return hints;
  return kWords.Find(id) & (kCommentsHint | kRelatedHint | kFooterHint |
                            kSidebarHint | kFootnotesHint | kReferencesHint);
}

uint32_t HintsOfRole(std::string_view role) {
  static constexpr Keywords<128> kRoles = {
      {kNavigationHint, "navigation menu menubar toolbar doc-toc toc"},
      {kFooterHint, "contentinfo"},
      {kSidebarHint, "complementary"},
      {kPromptHint, "alert alertdialog dialog"},
      {kHeaderHint, "banner"},
      {kFormHint, "search form"},
      {kCommentsHint, "comment"},
      {kAuthorHint, "author"},
      {kBylineHint, "datepublished datemodified"},
      {kArticleHint, "article"},
      {kContentHint, "main"},
      {kBodyHint, "articlebody"},
      {kLeadHint, "description"},
      {kFootnotesHint, "doc-footnote* doc-endnote* footnote* endnote*"},
      {kReferencesHint, "doc-biblioentry doc-bibliography bibliography"},
      {kNoteLinkHint, "doc-noteref noteref"},
      {kHiddenHint, "doc-backlink doc-pagebreak"},
      {kCardHint, "tooltip"},
  };
  return kRoles.Find(role);
}

uint32_t HintsOfStyle(std::string_view style) {
  uint32_t hints = 0;
  for (size_t colon = 0; (colon = style.find(':')) != std::string_view::npos;) {
    const size_t end = std::min(style.find(';', colon), style.size());
    const std::string_view name = Trim(style.substr(0, colon));
    const std::string_view value =
        Trim(style.substr(colon + 1, end - colon - 1));
    const auto is = [&](std::string_view property, std::string_view start) {
      return IsNamed(name, property) &&
             IsNamed(value.substr(0, start.size()), start);
    };
    if (is("display", "none") || is("visibility", "hidden"))
      hints |= kHiddenHint;
    if (is("vertical-align", "super")) hints |= kRaisedHint;
    style.remove_prefix(std::min(end + 1, style.size()));
  }
  return hints;
}

uint32_t HintsOfTarget(std::string_view href) {
  if (!href.starts_with('#')) return 0;
  for (const std::string_view word : {"fn", "ftn", "edn", "note", "cite"}) {
    if (href.contains(word)) return kNoteLinkHint;
  }
  return 0;
}

}  // namespace pith
