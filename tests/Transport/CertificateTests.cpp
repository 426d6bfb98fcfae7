#include "Loopback.h"

#include <Troupe/Transport/Secrets.h>

#include <algorithm>
#include <future>

namespace Troupe
{
namespace
{
constexpr const char* EllipticKey = "ec -pkeyopt ec_paramgen_curve:P-256";

class Certificates : public FLoopbackTest
{
protected:
    /// Makes NAME.pem and NAME.key.
    void Issue(const std::string& Name, const std::string& Options, const std::string& Key = EllipticKey) const
    {
        Scratch.RunOpenSsl("req -x509 -noenc -days 2 -subj /CN=" + Name + " -newkey " + Key + " -keyout " + Name +
                           ".key -out " + Name + ".pem " + Options);
    }

    void ListenAs(const std::string& Name)
    {
        Listen({.CertificateFile = Scratch.GetPath(Name + ".pem"), .KeyFile = Scratch.GetPath(Name + ".key")});
    }

    std::string AwaitFinalRefusal(FUdpClientSettings Settings)
    {
        const FRecordedClient& Client = Connect(std::move(Settings));
        Await([&] { return Client.Opens > 0 || !Client.Closes.empty(); });
        EXPECT_TRUE(Client.bFinal);
        return Client.Closes.empty() ? "opened" : Client.Closes.front();
    }

    FScratchDirectory Scratch;
};

TEST_F(Certificates, TheServerKeepsItsOwnAcrossRestartsForItsEyesOnly)
{
    const FUdpServerSettings Settings{.DataDirectory = Scratch.GetPath("données/troupe")};
    const std::string Fingerprint = Listen(Settings).Transport->GetFingerprint();
    EXPECT_EQ(Listen(Settings).Transport->GetFingerprint(), Fingerprint);

    using std::filesystem::perms;
    const std::string File = "données/troupe/certificate.pem";
    EXPECT_EQ(std::filesystem::status(Scratch.GetPath(File)).permissions(), perms::owner_read | perms::owner_write);
    EXPECT_TRUE(Mentions(Scratch.RunOpenSsl("x509 -noout -fingerprint -sha256 -in " + File), "=" + Fingerprint + "\n"));
    EXPECT_TRUE(Mentions(Scratch.RunOpenSsl("x509 -noout -text -in " + File), "P-256"));
}

TEST_F(Certificates, WithoutADataDirectoryEachServerHasItsOwn)
{
    const std::string First = Listen().Transport->GetFingerprint();
    EXPECT_NE(Listen().Transport->GetFingerprint(), First);
}

TEST_F(Certificates, ServersThatStartAtOnceShareOne)
{
    const FUdpServerSettings Settings{.Listen = "127.0.0.1:0", .DataDirectory = Scratch.GetPath("data")};
    std::vector<std::future<std::string>> Fingerprints(8);
    for (auto& Fingerprint : Fingerprints)
    {
        Fingerprint = std::async(std::launch::async, [&] { return ListenUdp(Settings)->GetFingerprint(); });
    }
    const std::string Kept = Listen(Settings).Transport->GetFingerprint();
    for (auto& Fingerprint : Fingerprints)
    {
        EXPECT_EQ(Fingerprint.get(), Kept);
    }
    EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(Settings.DataDirectory)), 1);
}

TEST_F(Certificates, ADamagedOneIsAnErrorAndIsLeftUntouched)
{
    const FUdpServerSettings Settings{.DataDirectory = Scratch.GetPath()};
    Listen(Settings);
    const std::string Whole = Scratch.Read("certificate.pem");
    for (const std::string& Damaged : {std::string(), Whole.substr(0, 100), Whole.substr(0, Whole.size() - 100)})
    {
        const std::string Path = Scratch.Write("certificate.pem", Damaged);
        EXPECT_TRUE(FailsWith(Path, [&] { Listen(Settings); }));
        EXPECT_EQ(Scratch.Read("certificate.pem"), Damaged);
    }
}

TEST_F(Certificates, NamesWhatIsWrongWithTheGivenFiles)
{
    Issue("one", "");
    Issue("two", "");
    Issue("edwards", "", "ed25519");
    Scratch.RunOpenSsl("pkey -in one.key -aes128 -passout pass:secret -out locked.key");
    const auto Fails = [&](const char* Part, const char* Certificate, const char* Key)
    {
        return FailsWith(
            Part, [&] { Listen({.CertificateFile = Scratch.GetPath(Certificate), .KeyFile = Scratch.GetPath(Key)}); });
    };
    EXPECT_TRUE(Fails("No such file", "absent\n.pem", "one.key"));
    EXPECT_TRUE(Fails("Is a directory", "", "one.key"));
    EXPECT_TRUE(Fails("no PEM certificate", "one.key", "one.key"));
    EXPECT_TRUE(Fails("private key", "one.pem", "two.pem"));
    EXPECT_TRUE(Fails("unencrypted", "one.pem", "locked.key"));
    EXPECT_TRUE(Fails("does not match", "one.pem", "two.key"));
    EXPECT_TRUE(Fails("ECDSA or RSA", "edwards.pem", "edwards.key"));
    EXPECT_TRUE(FailsWith("without its certificate", [&] { Listen({.KeyFile = Scratch.GetPath("one.key")}); }));
    EXPECT_TRUE(FailsWith("cannot keep a certificate", [&] { Listen({.DataDirectory = Scratch.GetPath("one.pem")}); }));
}

TEST_F(Certificates, ReadsFilesWithCrlfAndAByteOrderMark)
{
    Issue("server", "-addext subjectAltName=IP:127.0.0.1");
    for (const char* Name : {"server.pem", "server.key"})
    {
        std::string Text = "\xEF\xBB\xBF";
        for (const char Character : Scratch.Read(Name))
        {
            Text += Character == '\n' ? "\r\n" : std::string(1, Character);
        }
        Scratch.Write(Name, Text);
    }
    ListenAs("server");
    EXPECT_EQ(Join({.CaFile = Scratch.GetPath("server.pem")}).Opens, 1);
}

TEST_F(Certificates, AFingerprintMatchesInEitherCaseWithOrWithoutColons)
{
    std::string Fingerprint = Listen().Transport->GetFingerprint();
    EXPECT_EQ(Join({.Fingerprint = Fingerprint}).Opens, 1);
    std::erase(Fingerprint, ':');
    std::ranges::transform(Fingerprint, Fingerprint.begin(), [](char C) { return static_cast<char>(std::tolower(C)); });
    EXPECT_EQ(Join({.Fingerprint = Fingerprint}).Opens, 1);
}

TEST_F(Certificates, AWrongFingerprintIsFinalEvenOnLoopbackOrWhenInsecure)
{
    const std::string Actual = Listen().Transport->GetFingerprint();
    EXPECT_TRUE(Mentions(AwaitFinalRefusal({.Fingerprint = std::string(64, '0')}), Actual));
    EXPECT_TRUE(Mentions(AwaitFinalRefusal({.Fingerprint = std::string(64, '0'), .bInsecure = true}), Actual));
    Await([&] { return Server->Transport->GetStats().HandshakesFailed == 2; });
    EXPECT_TRUE(Server->Opened.empty());
}

TEST_F(Certificates, AMalformedFingerprintOrCaFileIsAnError)
{
    Listen();
    EXPECT_TRUE(FailsWith("64 hexadecimal digits", [&] { Connect({.Fingerprint = "AB:CD"}); }));
    EXPECT_TRUE(FailsWith("64 hexadecimal digits", [&] { Connect({.Fingerprint = std::string(64, 'g')}); }));
    EXPECT_TRUE(FailsWith("cannot be read", [&] { Connect({.CaFile = Scratch.GetPath("absent")}); }));
    EXPECT_TRUE(FailsWith("no PEM certificate", [&] { Connect({.CaFile = Scratch.Write("empty", "")}); }));
}

TEST_F(Certificates, AServerBeyondLoopbackMustBeCheckedOrWaived)
{
    // The wildcard is no loopback address, though writing to it reaches this machine's own.
    const std::string Fingerprint = Listen().Transport->GetFingerprint();
    const std::string Address = GetAddressAt("0.0.0.0");
    EXPECT_TRUE(FailsWith("--fingerprint", [&] { ConnectUdp({.Connect = Address}); }));
    EXPECT_EQ(Join({.Connect = Address, .Fingerprint = Fingerprint}).Opens, 1);
    EXPECT_EQ(Join({.Connect = Address, .bInsecure = true}).Opens, 1);
}

TEST_F(Certificates, AnAuthorityVouchesThroughAChainForTheNamedHostAlone)
{
    Issue("root", "");
    Issue("other", "");
    Issue("middle", "-CA root.pem -CAkey root.key", "rsa:2048");
    Issue("server", "-CA middle.pem -CAkey middle.key -addext subjectAltName=DNS:localhost", "rsa:2048");
    Scratch.Write("server.pem", Scratch.Read("server.pem") + Scratch.Read("middle.pem"));
    ListenAs("server");

    const std::string Named = GetAddressAt("localhost");
    AwaitExchange(Join({.Connect = Named, .CaFile = Scratch.GetPath("root.pem")}));
    EXPECT_TRUE(Mentions(AwaitFinalRefusal({.CaFile = Scratch.GetPath("root.pem")}), "IP address mismatch"));
    EXPECT_TRUE(Mentions(AwaitFinalRefusal({.Connect = Named, .CaFile = Scratch.GetPath("other.pem")}), "issuer"));

    Issue("server", "-CA root.pem -CAkey root.key -addext subjectAltName=DNS:elsewhere.invalid");
    ListenAs("server");
    const FUdpClientSettings Misnamed{.Connect = GetAddressAt("localhost"), .CaFile = Scratch.GetPath("root.pem")};
    EXPECT_TRUE(Mentions(AwaitFinalRefusal(Misnamed), "hostname mismatch"));
}

TEST(Secrets, RandomBytesDiffer)
{
    EXPECT_EQ(RandomBytes(0).size(), 0U);
    EXPECT_EQ(RandomBytes(33).size(), 33U);
    EXPECT_NE(RandomBytes(16), RandomBytes(16));
}

TEST(Secrets, AreEqualOnlyInEveryByteAndInLength)
{
    EXPECT_TRUE(AreSecretsEqual(AsBytes("secret"), AsBytes("secret")));
    EXPECT_TRUE(AreSecretsEqual({}, {}));
    EXPECT_FALSE(AreSecretsEqual(AsBytes("secret"), AsBytes("secreT")));
    EXPECT_FALSE(AreSecretsEqual(AsBytes("secret"), AsBytes("secre")));
}
}
}
