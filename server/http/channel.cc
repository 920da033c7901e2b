#include "server/http/channel.h"

#include <algorithm>

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>

namespace pith::http {

Channel::Channel(os::Socket socket, SSL_CTX* tls)
    : socket_(std::move(socket)),
      encrypted_(tls != nullptr),
      stream_(BIO_new_socket(socket_.descriptor(), BIO_NOCLOSE), BIO_free_all) {
  if (!encrypted_) return;
  BIO* plain = stream_.release();
  stream_.reset(BIO_push(BIO_new_ssl(tls, /*client=*/0), plain));
}

std::string Channel::PeerCertificates() const {
  SSL* tls = nullptr;
  if (!encrypted_ || BIO_get_ssl(stream_.get(), &tls) <= 0) return "";
  X509* own = SSL_get0_peer_certificate(tls);
  if (own == nullptr) return "";
  const std::unique_ptr<BIO, void (*)(BIO*)> pem(BIO_new(BIO_s_mem()),
                                                 BIO_vfree);
  PEM_write_bio_X509(pem.get(), own);
  const STACK_OF(X509)* rest = SSL_get_peer_cert_chain(tls);
  for (int i = 0; i < sk_X509_num(rest); ++i) {
    PEM_write_bio_X509(pem.get(), sk_X509_value(rest, i));
  }
  char* text = nullptr;
  const size_t size = BIO_get_mem_data(pem.get(), &text);
  return {text, size};
}

template <class Transfer>
std::optional<size_t> Channel::Attempt(Transfer transfer,
                                       Clock::time_point deadline) {
  size_t bytes = 0;
  while (!transfer(&bytes)) {
    if (encrypted_) ERR_clear_error();
    if (!BIO_should_retry(stream_.get())) return 0;
    const Clock::time_point now = Clock::now();
    stalled_since_ = std::min(now, stalled_since_.load());
    // With TLS, reading may have to write, and writing to read.
    const auto event = BIO_should_read(stream_.get())
                           ? os::Socket::Event::kReadable
                           : os::Socket::Event::kWritable;
    if (now >= deadline) return std::nullopt;
    socket_.Await(event,
                  std::chrono::ceil<std::chrono::milliseconds>(deadline - now));
  }
  stalled_since_ = Clock::time_point::max();
  return bytes;
}

std::optional<size_t> Channel::Read(std::span<char> buffer,
                                    Clock::time_point deadline) {
  return Attempt(
      [&](size_t* read) {
        return BIO_read_ex(stream_.get(), buffer.data(), buffer.size(), read);
      },
      deadline);
}

bool Channel::Write(std::string_view bytes, Clock::time_point deadline) {
  const auto write = [&](size_t* written) {
    return BIO_write_ex(stream_.get(), bytes.data(), bytes.size(), written);
  };
  while (!bytes.empty()) {
    const size_t written = Attempt(write, deadline).value_or(0);
    if (written == 0) return false;
    bytes.remove_prefix(written);
  }
  return true;
}

}  // namespace pith::http
