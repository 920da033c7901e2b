#pragma once

#include <string>

#include "tests/end_to_end/harness/harness.h"

namespace pith::testing {

// Writes NAME.pem and NAME.key: a certificate that is its own authority.
inline void MakeCertificate(const Workspace& work, const std::string& name) {
  work.Run({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
            "ec_paramgen_curve:P-256", "-noenc", "-subj", "/CN=" + name,
            "-addext", "subjectAltName=IP:127.0.0.1", "-out", name + ".pem",
            "-keyout", name + ".key"})
      .ok();
}

// Writes to `file` a certificate for NAME.key that expired long ago.
inline void ExpireCertificate(const Workspace& work, const std::string& name,
                              const std::string& file) {
  work.Write("index", "");
  work.Write(
      "ca.cnf",
      "[ca]\ndefault_ca=ca\ndatabase=index\nnew_certs_dir=.\npolicy=any\n"
      "default_md=sha256\nrand_serial=yes\n[any]\ncommonName=supplied\n");
  work.Run({"openssl", "ca", "-batch", "-notext", "-config", "ca.cnf", "-cert",
            name + ".pem", "-keyfile", name + ".key", "-ss_cert", name + ".pem",
            "-startdate", "20200101000000Z", "-enddate", "20200102000000Z",
            "-out", file})
      .ok();
}

}  // namespace pith::testing
