// Who may call pithd: tokens, roles, TLS and addresses.

#include <filesystem>

#include <gmock/gmock.h>
#include <google/protobuf/compiler/parser.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include "tests/end_to_end/harness/calls.h"
#include "tests/end_to_end/harness/certificates.h"
#include "tests/end_to_end/harness/harness.h"

namespace pith::testing {
namespace {

using ::testing::AnyOf;
using ::testing::HasSubstr;
using ::testing::Not;

const std::string kReader = "reader-0123456789abcdef";
const std::string kManager = "manager-0123456789abcdef";
const std::string kTokens = "summarize " + kReader + "\nmanage " + kManager;

// From the files, so that a new service is here without anyone adding it.
std::vector<std::string> EveryRpc() {
  namespace protobuf = google::protobuf;
  std::vector<std::string> rpcs;
  for (const auto& entry :
       std::filesystem::directory_iterator("proto/pith/v1")) {
    const std::string text = ReadFile(entry.path());
    protobuf::io::ArrayInputStream input(text.data(), text.size());
    protobuf::io::Tokenizer tokenizer(&input, nullptr);
    protobuf::FileDescriptorProto file;
    EXPECT_TRUE(protobuf::compiler::Parser().Parse(&tokenizer, &file));
    for (const auto& service : file.service()) {
      for (const auto& method : service.method()) {
        rpcs.push_back("/pith.v1." + service.name() + "/" + method.name());
      }
    }
  }
  return rpcs;
}

Channel ConnectTls(const Workspace& work, const Daemon& daemon,
                   const std::string& trusted, const std::string& own = "") {
  grpc::SslCredentialsOptions tls{.pem_root_certs =
                                      work.Read(trusted + ".pem")};
  if (!own.empty()) {
    tls.pem_private_key = work.Read(own + ".key");
    tls.pem_cert_chain = work.Read(own + ".pem");
  }
  return Connect(daemon.address(), grpc::SslCredentials(tls));
}

grpc::StatusCode Try(const Channel& channel, const std::string& token = "") {
  return Invoke(channel, kSummarize, "", {.token = token}).code;
}

TEST(Access, NoRpcIsLeftOpen) {
  const Workspace work;
  const Daemon daemon(
      work, {"--tokens", work.Write("tokens", kTokens), "--log-level=debug"});
  const Channel channel = Connect(daemon.address());
  const auto refused = AnyOf(grpc::UNAUTHENTICATED, grpc::PERMISSION_DENIED,
                             grpc::UNIMPLEMENTED, grpc::INTERNAL);
  const std::vector<std::string> rpcs = EveryRpc();
  ASSERT_THAT(rpcs, ::testing::Contains(kGetStatus));
  for (const std::string& rpc : rpcs) {
    SCOPED_TRACE(rpc);
    const auto with = [&](const std::string& token) {
      return Invoke(channel, rpc.c_str(), "", {.token = token}).code;
    };
    EXPECT_EQ(with(""), grpc::UNAUTHENTICATED);
    EXPECT_EQ(with(kManager + "0"), grpc::UNAUTHENTICATED);
    EXPECT_EQ(with(kReader), rpc.starts_with("/pith.v1.SummaryService/")
                                 ? grpc::OK
                                 : grpc::PERMISSION_DENIED);
    EXPECT_THAT(with(kManager), Not(refused));
  }
  EXPECT_EQ(Invoke(channel, kCheckHealth).code, grpc::OK);
  EXPECT_THAT(daemon.process().err(), Not(HasSubstr("0123456789abcdef")));
}

TEST(Access, ReloadRevokesATokenWhateverElseIsWrong) {
  const Workspace work;
  Daemon daemon(work, {"--tokens", work.Write("tokens", kTokens)});
  const Channel channel = Connect(daemon.address());

  work.Write("tokens", kReader + " summarize\nmanage " + kManager);
  daemon.Reload();
  EXPECT_EQ(Try(channel, kReader), grpc::UNAUTHENTICATED);
  EXPECT_EQ(Try(channel, kManager), grpc::OK);
  EXPECT_THAT(daemon.process().err(), HasSubstr("line 1"));
  EXPECT_THAT(daemon.process().err(), Not(HasSubstr(kReader)));

  std::filesystem::remove(work.Path("tokens"));
  daemon.Reload();
  EXPECT_EQ(Try(channel, kManager), grpc::UNAUTHENTICATED);

  work.Write("tokens",
             "\xEF\xBB\xBF# Ours\r\n\r\nManage\t" + kManager + " # Kim\r\n");
  daemon.Reload();
  EXPECT_EQ(Try(channel, kReader), grpc::UNAUTHENTICATED);
  EXPECT_EQ(Try(channel, kManager), grpc::OK);

  work.Write("tokens", "");
  daemon.Reload();
  EXPECT_EQ(Try(channel, kManager), grpc::UNAUTHENTICATED);
  EXPECT_EQ(Try(channel), grpc::UNAUTHENTICATED);
}

TEST(Access, TokenFileThatOthersCanReadGetsAWarning) {
  using std::filesystem::perms;
  const Workspace work;
  const std::string path = work.Write("tokens", kTokens);
  std::filesystem::permissions(path, perms::owner_read | perms::group_read);
  Daemon daemon(work, {"--tokens", path});
  EXPECT_THAT(daemon.process().err(), Not(HasSubstr("warning")));
  std::filesystem::permissions(path, perms::owner_all | perms::others_read);
  work.Write("tokens", std::string(kTokens) + "\nwith a slip\n");
  daemon.Reload();
  EXPECT_THAT(daemon.process().err(), HasSubstr("tokens_exposed"));
}

TEST(Access, RevokedTokenEndsItsOpenStream) {
  const Workspace work;
  Daemon daemon(work, {"--tokens", work.Write("tokens", kTokens),
                       "--metrics-listen=127.0.0.1:0"});
  OpenCall import(Connect(daemon.address()),
                  "/pith.v1.CorpusService/ImportCorpus", {.token = kManager});
  Await("the call",
        [&] { return daemon.Metrics().contains("pith_managing_calls 1"); });
  work.Write("tokens", "");
  daemon.Reload();
  import.Send("");
  EXPECT_EQ(import.Finish().code, grpc::UNAUTHENTICATED);
}

TEST(Access, CallerOnASharedSocketCannotBeNamed) {
  const Workspace work;
  const Daemon daemon(work, {"--listen", "unix:" + work.Path("socket")});
  const Channel channel = Connect(daemon.address());
  EXPECT_EQ(Invoke(channel, kGetStatus).code, grpc::OK);
  std::filesystem::permissions(work.Path("socket"),
                               std::filesystem::perms::all);
  EXPECT_EQ(Invoke(channel, kGetStatus).code, grpc::PERMISSION_DENIED);
  EXPECT_EQ(Try(channel), grpc::OK);
}

TEST(Access, ReloadReplacesTheCertificateButNotByABrokenOne) {
  const Workspace work;
  MakeCertificate(work, "old");
  MakeCertificate(work, "new");
  Daemon daemon(work, {"--tls-cert", work.Write("cert", work.Read("old.pem")),
                       "--tls-key", work.Write("key", work.Read("old.key"))});
  const Channel open = ConnectTls(work, daemon, "old");
  EXPECT_EQ(Try(open), grpc::OK);
  EXPECT_EQ(Try(Connect(daemon.address())), grpc::UNAVAILABLE);

  work.Write("cert", work.Read("new.pem"));
  daemon.Reload();
  EXPECT_EQ(Try(ConnectTls(work, daemon, "old")), grpc::OK);

  work.Write("key", work.Read("new.key"));
  daemon.Reload();
  EXPECT_EQ(Try(ConnectTls(work, daemon, "new")), grpc::OK);
  EXPECT_EQ(Try(ConnectTls(work, daemon, "old")), grpc::UNAVAILABLE);
  EXPECT_EQ(Try(open), grpc::OK);
}

TEST(Access, MutualTlsLetsInNoStranger) {
  const Workspace work;
  for (const char* name : {"server", "ours", "theirs"})
    MakeCertificate(work, name);
  const Daemon daemon(work, {"--tls-cert=server.pem", "--tls-key=server.key",
                             "--tls-client-ca=ours.pem"});
  EXPECT_EQ(Try(ConnectTls(work, daemon, "server", "ours")), grpc::OK);
  EXPECT_EQ(Try(ConnectTls(work, daemon, "server", "theirs")),
            grpc::UNAVAILABLE);
  EXPECT_EQ(Try(ConnectTls(work, daemon, "server")), grpc::UNAVAILABLE);
  EXPECT_EQ(daemon
                .Pith({"status", "--tls-ca=server.pem", "--tls-cert=ours.pem",
                       "--tls-key=ours.key"})
                .status,
            0);
}

TEST(Access, DaemonDoesNotListenBeyondLoopbackUnprotected) {
  const Workspace work;
  MakeCertificate(work, "a");
  std::filesystem::permissions(work.Write("tokens", kTokens),
                               std::filesystem::perms::owner_read);
  // Reserved for documentation, so it could not be bound if the guard failed.
  const std::string beyond = "--listen=192.0.2.1:7484";
  EXPECT_REFUSED(work.Run({"pithd", beyond}), 2, "beyond loopback");
  EXPECT_REFUSED(work.Run({"pithd", "--listen=[2001:db8::1]:7484"}), 2,
                 "beyond loopback");
  EXPECT_REFUSED(work.Run({"pithd", beyond, "--tokens=tokens"}), 2,
                 "beyond loopback");
  EXPECT_REFUSED(
      work.Run({"pithd", beyond, "--tls-cert=a.pem", "--tls-key=a.key"}), 2,
      "beyond loopback");
  EXPECT_REFUSED(work.Run({"pithd", "--listen=127.0.0.1:0",
                           "--metrics-listen=192.0.2.1:9484"}),
                 2, "--public-metrics");
}

TEST(Access, BadSecretStopsTheStart) {
  const Workspace work;
  MakeCertificate(work, "a");
  MakeCertificate(work, "b");
  const auto start = [&](Arguments flags) {
    flags.insert(flags.begin(), {"pithd", "--listen=127.0.0.1:0"});
    return work.Run(flags);
  };
  EXPECT_REFUSED(start({"--tokens=absent"}), 2, "No such file");
  EXPECT_REFUSED(start({"--tokens="}), 2, "--tokens");
  EXPECT_REFUSED(start({"--tokens", ""}), 2, "--tokens");
  EXPECT_REFUSED(start({"--tokens", work.Write("t", "manage short")}), 2, "16");
  EXPECT_REFUSED(start({"--tls-cert=a.pem"}), 2, "--tls-key");
  EXPECT_REFUSED(start({"--tls-cert=a.pem", "--tls-key=b.key"}), 2,
                 "--tls-key");
  EXPECT_REFUSED(
      start({"--tls-cert=a.pem", "--tls-key=a.key", "--tls-client-ca=a.key"}),
      2, "--tls-client-ca");
}

TEST(Access, SocketIsItsOwnersAloneAndIsNotTakenOver) {
  using std::filesystem::perms;
  const Workspace work;
  const std::string address = "unix:" + work.Path("socket");
  Daemon daemon(work, {"--listen", address});
  EXPECT_EQ(std::filesystem::status(work.Path("socket")).permissions() &
                ~perms::owner_all,
            perms::none);
  EXPECT_REFUSED(work.Run({"pithd", "--listen", address}), 1, "already");

  daemon.Stop(SIGKILL);
  daemon.Start();
  EXPECT_EQ(Try(Connect(address)), grpc::OK);
}

}  // namespace
}  // namespace pith::testing
