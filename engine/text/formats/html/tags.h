// What the HTML standard says of each element.
#pragma once

#include <cstdint>
#include <string_view>

#include "engine/text/keywords.h"

namespace pith {

enum TagClass : uint32_t {
  // How it is parsed.
  kVoid = 1 << 0,
  kRawText = 1 << 1,     // Holds no markup.
  kSpecial = 1 << 2,     // No inline element's end tag closes it.
  kClosesP = 1 << 3,     // Its start ends an open paragraph.
  kScope = 1 << 4,       // End tags within it close nothing outside.
  kFormatting = 1 << 5,  // May end though blocks within it are open.
  kTablePart = 1 << 6,
  kLeavesForeign = 1 << 7,  // Its start ends SVG or MathML.
  kHoldsHtml = 1 << 8,      // In SVG or MathML.
  kHeadingTag = 1 << 9,

  // How it is shown.
  kBlockTag = 1 << 10,
  kUnshown = 1 << 11,  // Nothing within it is ever the page's text.
  kCodeTag = 1 << 12,
  kPreformatted = 1 << 13,
  kStruck = 1 << 14,
  kMathLayout = 1 << 15,
};

inline constexpr Keywords<512> kTags = {
    {kVoid,
     "area base basefont bgsound br col embed frame hr image img input keygen "
     "link meta param source track wbr"},
    {kRawText | kUnshown,
     "iframe noembed noframes script style textarea title"},
    {kRawText, "plaintext xmp"},
    {kSpecial | kClosesP | kBlockTag,
     "address article aside blockquote center dd details dialog dir div dl dt "
     "fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup "
     "hr li listing main menu nav ol p plaintext pre search section summary "
     "table ul xmp"},
    {kSpecial | kTablePart | kBlockTag, "caption tbody td tfoot th thead tr"},
    {kSpecial, "body button head html noscript select"},
    {kSpecial | kScope,
     "annotation-xml applet caption desc foreignobject marquee object table td "
     "template th"},
    {kFormatting, "a b big code em font i nobr s small strike strong tt u"},
    {kLeavesForeign,
     "b big blockquote body br center code dd div dl dt em embed h1 h2 h3 h4 "
     "h5 h6 head hr i img li listing menu meta nobr ol p pre ruby s small span "
     "strike strong sub sup table tt u ul var"},
    {kHoldsHtml, "annotation-xml desc foreignobject mi mn mo ms mtext title"},
    {kHeadingTag, "h1 h2 h3 h4 h5 h6"},
    {kBlockTag, "legend"},
    {kUnshown,
     "annotation annotation-xml applet audio canvas datalist ix:header "
     "object rp rt select svg video"},
    {kCodeTag, "code kbd samp tt"},
    {kPreformatted, "listing plaintext pre xmp"},
    {kStruck, "del s strike"},
    {kMathLayout, "mfrac msub msubsup msup"},
    {0, "label math msqrt rb time"},
};

// An index into kTags. Elements that it does not list share kOtherTag.
using Tag = uint16_t;
inline constexpr Tag kOtherTag = kTags.IndexOf("");

// "td"_tag. A name that is not listed does not compile.
consteval Tag operator""_tag(const char* name, size_t size) {
  const Tag tag = kTags.IndexOf({name, size});
  return tag != kOtherTag ? tag : throw "not in kTags";
}

inline bool IsA(Tag tag, uint32_t classes) {
  return (kTags.BitsAt(tag) & classes) != 0;
}

}  // namespace pith
