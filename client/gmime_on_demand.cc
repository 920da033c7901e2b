// Loads GMime when the first mail is read. With GLib and the rest it is some
// fifteen shared libraries, which every start of pith would pay for. These
// definitions take the place of theirs, so the linker leaves them out; if one
// is missing here, pith still works, but loads them all at the start.

#include <dlfcn.h>

#include <gmime/gmime.h>

#include "client/failure.h"

namespace {

template <class Function>
Function* Find(const char* name) {
  static void* const library = dlopen("libgmime-3.0.so.0", RTLD_LAZY);
  void* const function = library == nullptr ? nullptr : dlsym(library, name);
  if (function != nullptr) return reinterpret_cast<Function*>(function);
  throw pith::client::Failure(
      "reading mail needs GMime; install the package libgmime-3.0-0");
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses,
// readability-inconsistent-declaration-parameter-name)
#define PITH_FORWARD(Result, name, parameters, arguments)  \
  Result(name) parameters {                                \
    static auto* const real = Find<decltype(name)>(#name); \
    return real arguments;                                 \
  }

// clang-format off
PITH_FORWARD(void, g_mime_init, (), ())
PITH_FORWARD(void, g_object_unref, (gpointer a), (a))
PITH_FORWARD(gboolean, g_type_check_instance_is_a, (GTypeInstance* a, GType b), (a, b))
PITH_FORWARD(GType, g_mime_message_part_get_type, (), ())
PITH_FORWARD(GType, g_mime_multipart_get_type, (), ())
PITH_FORWARD(GType, g_mime_part_get_type, (), ())
PITH_FORWARD(GMimeStream*, g_mime_stream_mem_new_with_buffer, (const char* a, size_t b), (a, b))
PITH_FORWARD(GMimeParser*, g_mime_parser_new_with_stream, (GMimeStream* a), (a))
PITH_FORWARD(GMimeObject*, g_mime_parser_construct_part, (GMimeParser* a, GMimeParserOptions* b), (a, b))
PITH_FORWARD(const char*, g_mime_object_get_header, (GMimeObject* a, const char* b), (a, b))
PITH_FORWARD(gboolean, g_mime_content_type_is_type, (GMimeContentType* a, const char* b, const char* c), (a, b, c))
PITH_FORWARD(const char*, g_mime_content_type_get_parameter, (GMimeContentType* a, const char* b), (a, b))
PITH_FORWARD(void, g_mime_encoding_init_decode, (GMimeEncoding* a, GMimeContentEncoding b), (a, b))
PITH_FORWARD(size_t, g_mime_encoding_outlen, (GMimeEncoding* a, size_t b), (a, b))
PITH_FORWARD(size_t, g_mime_encoding_step, (GMimeEncoding* a, const char* b, size_t c, char* d), (a, b, c, d))
// clang-format on
// NOLINTEND(bugprone-macro-parentheses,
// readability-inconsistent-declaration-parameter-name)
