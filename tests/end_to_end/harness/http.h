// One connection to a daemon's HTTP port, in bytes, so that a test can send
// what no client would.
#pragma once

#include <csignal>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include <fmt/format.h>
#include <openssl/ssl.h>

#include "tests/end_to_end/harness/json.h"

namespace pith::testing {

struct HttpReply {
  Json json() const { return Json(body); }

  int status = 0;  // 0 if the connection ended first.
  std::string head;
  std::string body;
};

// `headers` are whole lines.
inline std::string HttpHead(std::string_view method, std::string_view path,
                            size_t body_bytes, std::string_view headers = "") {
  return fmt::format("{} {} HTTP/1.1\r\n{}{}Content-Length: {}\r\n\r\n", method,
                     path,
                     headers.starts_with("Host") ? "" : "Host: localhost\r\n",
                     headers, body_bytes);
}

// PEM files. Without `trusted`, there is no TLS.
struct HttpTls {
  std::string trusted;
  std::string certificate;
  std::string key;
};

class HttpClient {
 public:
  explicit HttpClient(const std::string& address, const HttpTls& tls = {})
      : stream_(BIO_new_connect(address.c_str()), BIO_free_all) {
    std::signal(SIGPIPE, SIG_IGN);
    BIO_set_conn_mode(stream_.get(), BIO_SOCK_NODELAY);
    if (BIO_do_connect(stream_.get()) <= 0) {
      throw std::runtime_error("cannot connect to " + address);
    }
    if (tls.trusted.empty()) return;
    SSL_CTX* context = SSL_CTX_new(TLS_client_method());
    SSL_CTX_load_verify_file(context, tls.trusted.c_str());
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER, nullptr);
    if (!tls.key.empty()) {
      SSL_CTX_use_certificate_chain_file(context, tls.certificate.c_str());
      SSL_CTX_use_PrivateKey_file(context, tls.key.c_str(), SSL_FILETYPE_PEM);
    }
    BIO* plain = stream_.release();
    stream_.reset(BIO_push(BIO_new_ssl(context, /*client=*/1), plain));
    SSL_CTX_free(context);
  }

  void Send(std::string_view bytes) {
    for (size_t sent = 0;
         !bytes.empty() &&
         BIO_write_ex(stream_.get(), bytes.data(), bytes.size(), &sent);) {
      bytes.remove_prefix(sent);
    }
  }

  HttpReply Receive() {
    size_t end = 0;
    while ((end = unread_.find("\r\n\r\n")) == std::string::npos) {
      if (!ReadMore()) return {};
    }
    HttpReply reply{.status = std::stoi(unread_.substr(9, 3)),
                    .head = Take(end + 4)};
    constexpr std::string_view kLength = "Content-Length: ";
    const size_t length = reply.head.find(kLength);
    if (length == std::string::npos) return reply;
    const size_t size = std::stoul(reply.head.substr(length + kLength.size()));
    while (unread_.size() < size && ReadMore()) {
    }
    reply.body = Take(size);
    return reply;
  }

  HttpReply Post(std::string_view path, std::string_view body = "",
                 std::string_view headers = "") {
    Send(HttpHead("POST", path, body.size(), headers).append(body));
    return Receive();
  }

  HttpReply Get(std::string_view path, std::string_view headers = "") {
    Send(HttpHead("GET", path, 0, headers));
    return Receive();
  }

 private:
  bool ReadMore() {
    char piece[64 << 10];
    size_t size = 0;
    if (!BIO_read_ex(stream_.get(), piece, sizeof(piece), &size)) return false;
    unread_.append(piece, size);
    return true;
  }

  std::string Take(size_t size) {
    std::string taken = unread_.substr(0, size);
    unread_.erase(0, size);
    return taken;
  }

  std::unique_ptr<BIO, void (*)(BIO*)> stream_;
  std::string unread_;
};

}  // namespace pith::testing
