#include <set>

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "client/files/converter.h"
#include "client/files/decoder.h"
#include "client/files/office/office.h"
#include "engine/text/characters.h"

namespace pith::client {
namespace {

// pandoc knows few of Sphinx's directives and roles, and writes the rest as
// text.
constexpr std::string_view kSphinxFilter = R"lua(
local function set(names)
  local all = {}
  for name in names:gmatch("%S+") do all[name] = true end
  return all
end

local without_prose = set [[autosummary contents currentmodule doctest
  graphviz index inheritance-diagram ipython literalinclude meta module plot
  sectionauthor moduleauthor tabularcolumns testcleanup testcode testoutput
  testsetup toctree]]
local with_signature = set [[attribute class classmethod data decorator
  describe envvar exception function method only option property tab tab-item]]
local with_version = set "deprecated versionadded versionchanged versionremoved"

function Div(div)
  local name = (div.classes[1] or ""):match("[^:]*$")
  local first = div.content[1]
  if without_prose[name] or div.identifier == "citations" then return {} end
  if not first or first.t ~= "Para" then return nil end
  if name == "title" or with_signature[name] or name:match("^auto") then
    div.content[1] = pandoc.Header(6, first.content)
  elseif with_version[name] then
    first.content:remove(1)
    div.content[1] = first
  end
  return div
end

-- A rubric.
function Para(paragraph)
  local only = #paragraph.content == 1 and paragraph.content[1]
  if only and only.t == "Strong" and
      pandoc.utils.stringify(only):match("[^.!?]$") then
    return pandoc.Header(6, only.content)
  end
end

-- :ref:`the guide <target>`, :func:`~module.name` and :pep:`8`.
function Code(code)
  local role, text = code.attributes.role, code.text
  if not role then return nil end
  if role == "pep" or role == "rfc" then text = role:upper() .. " " .. text end
  return pandoc.Str(text:match("^(.-%S)%s+<.*>$") or
                    text:match("^~.-([^.]*)$") or (text:gsub("^!", "")))
end
)lua";

// Word marks a caption only by its style. A whole page would start with the
// author and the date.
constexpr std::string_view kOfficeFilter = R"lua(
function Div(div)
  local style = div.attributes["custom-style"]
  if style then return style:lower():match("caption$") and {} or div.content end
end

function Meta(meta)
  meta.author, meta.date = nil, nil
  return meta
end
)lua";

// Only a whole page has the document's title. In its sandbox, pandoc reads no
// file that the document names.
Converter Pandoc(const std::string& reader, std::string_view filter) {
  return {"pandoc",
          {"pandoc", "--from", reader, "--to", "html", "--wrap=none",
           "--standalone", "--no-highlight", "--mathml", "--sandbox",
           "--lua-filter=/dev/fd/3"},
          filter};
}

// pandoc drops a "|name|" that another file defines. These definitions keep the
// name, and yield to any that follow them.
std::string DefaultSubstitutions(std::string_view rst) {
  std::set<std::string_view> names;
  for (size_t at = 0; (at = rst.find('|', at)) != rst.npos;) {
    const size_t end = SkipWhile(rst, ++at, [](char32_t code) {
      return IsWordCharacter(code) || IsAnyOf(code, U"_-.");
    });
    if (end > at && CharacterAt(rst, end).code == '|')
      names.insert(rst.substr(at, end - at));
  }
  std::string definitions;
  for (const std::string_view name : names)
    definitions += fmt::format(".. |{0}| replace:: ``{0}``\n", name);
  return definitions + '\n';
}

}  // namespace

std::string PandocHtml(std::string_view bytes, const std::string& kind) {
  return Convert(Pandoc(kind == "docx" ? "docx+styles" : kind, kOfficeFilter),
                 bytes);
}

std::string RstAsHtml(std::string_view rst) {
  // pandoc ends no line at a CR alone.
  return Convert(
      Pandoc("rst", kSphinxFilter),
      absl::StrReplaceAll(DefaultSubstitutions(rst).append(WithoutMark(rst)),
                          {{"\r\n", "\n"}, {"\r", "\n"}}));
}

}  // namespace pith::client
