#include "engine/sha256.h"

#include <stdexcept>

#include <openssl/evp.h>

namespace pith {

Sha256::Sha256() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  if (!context_ || !EVP_DigestInit(context_.get(), EVP_sha256())) {
    throw std::runtime_error("OpenSSL cannot compute SHA-256");
  }
}

Sha256& Sha256::Add(std::string_view bytes) {
  EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size());
  return *this;
}

std::string Sha256::Finish() {
  std::string digest(kBytes, '\0');
  EVP_DigestFinal(context_.get(),
                  reinterpret_cast<unsigned char*>(digest.data()), nullptr);
  return digest;
}

}  // namespace pith
