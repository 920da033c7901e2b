#include "client/files/converter.h"
#include "client/files/office/office.h"

namespace pith::client {

std::string PandocHtml(std::string_view bytes, const std::string& kind) {
  // Only a whole page has the document's title. In its sandbox, pandoc reads no
  // file that the document names.
  return Convert({"pandoc",
                  {"pandoc", "--from", kind, "--to", "html", "--wrap=none",
                   "--standalone", "--no-highlight", "--mathml", "--sandbox"}},
                 bytes);
}

}  // namespace pith::client
