#include "Loopback.h"

#include <Troupe/Transport/Ticket.h>

#include <absl/strings/escaping.h>

#include <random>

namespace Troupe
{
namespace
{
constexpr int64 Expiry = 1'000'000;

std::string Encode(const std::string& Bytes)
{
    return absl::WebSafeBase64Escape(Bytes);
}

class Tickets : public testing::Test
{
protected:
    /// Makes NAME.key and NAME.pub.
    void MakeKey(const std::string& Name, const std::string& Options = "EC -pkeyopt ec_paramgen_curve:P-256") const
    {
        Scratch.RunOpenSsl("genpkey -out " + Name + ".key -algorithm " + Options);
        Scratch.RunOpenSsl("pkey -pubout -in " + Name + ".key -out " + Name + ".pub");
    }

    std::string Mint(const std::string& Name, std::string_view Player = "Ada") const
    {
        return MintTicket(Scratch.GetPath(Name + ".key"), Player, Expiry);
    }

    FTicketVerifier Trust(const std::string& Name) const { return FTicketVerifier(Scratch.GetPath(Name + ".pub")); }

    /// A ticket signed with rsa.key by other means than ours.
    std::string Sign(const std::string& Claims, const std::string& Header = R"({"alg":"RS256"})") const
    {
        const std::string Signed = Encode(Header) + "." + Encode(Claims);
        Scratch.Write("signed", Signed);
        Scratch.RunOpenSsl("dgst -sha256 -binary -out signature -sign rsa.key signed");
        return Signed + "." + Encode(Scratch.Read("signature"));
    }

    FScratchDirectory Scratch;
};

TEST_F(Tickets, NameTheirPlayerUntilTheyExpire)
{
    MakeKey("ec");
    MakeKey("rsa", "RSA");
    for (const char* Key : {"ec", "rsa"})
    {
        const std::string Ticket = Mint(Key, "Zoë \"小\"");
        EXPECT_EQ(Trust(Key).Verify(Ticket, Expiry - 1).Player, "Zoë \"小\"");
        EXPECT_EQ(Trust(Key).Verify(Ticket, Expiry - 1).Refusal, std::nullopt);
        EXPECT_EQ(Trust(Key).Verify(Ticket, Expiry).Refusal, ETicketRefusal::Expired);
        EXPECT_EQ(Trust(Key).Verify(Ticket, Expiry).Player, "");
    }
}

TEST_F(Tickets, AreRefusedFromAnotherKeyOrWithEditedClaims)
{
    MakeKey("ours");
    MakeKey("theirs");
    EXPECT_EQ(Trust("ours").Verify(Mint("theirs"), 0).Refusal, ETicketRefusal::BadSignature);

    const std::string Good = Mint("ours");
    const std::string Edited =
        Good.substr(0, Good.find('.') + 1) + Encode(R"({"exp":1000000,"sub":"Eve"})") + Good.substr(Good.rfind('.'));
    EXPECT_EQ(Trust("ours").Verify(Edited, 0).Refusal, ETicketRefusal::BadSignature);
    EXPECT_EQ(Trust("ours").Verify(Good.substr(0, Good.rfind('.') + 1), 0).Refusal, ETicketRefusal::BadSignature);
}

TEST_F(Tickets, TheKeyAloneDecidesTheAlgorithm)
{
    MakeKey("ec");
    MakeKey("rsa", "RSA");
    const FTicketVerifier Verifier = Trust("rsa");
    EXPECT_EQ(Verifier.Verify(Mint("ec"), 0).Refusal, ETicketRefusal::WrongAlgorithm);
    for (const std::string Algorithm : {R"("none")", R"("HS256")", R"("rs256")", R"("unheard of")", "7", "null"})
    {
        const std::string Ticket = Sign(R"({"sub":"Ada","exp":9})", R"({"alg":)" + Algorithm + "}");
        EXPECT_EQ(Verifier.Verify(Ticket, 0).Refusal, ETicketRefusal::WrongAlgorithm) << Algorithm;
    }
}

TEST_F(Tickets, EachBadClaimHasItsReason)
{
    MakeKey("rsa", "RSA");
    const FTicketVerifier Verifier = Trust("rsa");
    const std::pair<const char*, std::optional<ETicketRefusal>> Cases[] = {
        {R"({"sub":"Ada","exp":100.5,"nbf":100,"iss":"anybody"})", std::nullopt},
        {R"({"sub":"Ada","exp":18446744073709551615})", std::nullopt},
        {R"({"sub":"Ada"})", ETicketRefusal::NoExpiry},
        {R"({"sub":"Ada","exp":-1})", ETicketRefusal::Expired},
        {R"({"sub":"Ada","exp":200,"nbf":101})", ETicketRefusal::NotYetValid},
        {R"({"sub":"Ada","exp":"200"})", ETicketRefusal::Malformed},
        {R"({"sub":"Ada","exp":200,"nbf":[]})", ETicketRefusal::Malformed},
        {R"({"exp":200})", ETicketRefusal::NoPlayer},
        {R"({"sub":"","exp":200})", ETicketRefusal::NoPlayer},
        {R"({"sub":7,"exp":200})", ETicketRefusal::NoPlayer},
        {R"(["exp"])", ETicketRefusal::Malformed},
        {"{", ETicketRefusal::Malformed},
    };
    for (const auto& [Claims, Refusal] : Cases)
    {
        EXPECT_EQ(Verifier.Verify(Sign(Claims), 100).Refusal, Refusal) << Claims;
    }
    const std::string Critical = Sign(R"({"sub":"Ada","exp":200})", R"({"alg":"RS256","crit":["x"]})");
    EXPECT_EQ(Verifier.Verify(Critical, 100).Refusal, ETicketRefusal::Malformed);
    EXPECT_TRUE(Mentions(Describe(ETicketRefusal::Expired), "expired"));
}

TEST_F(Tickets, NoBytesMakeTheVerifierThrowOrNameSomebodyElse)
{
    MakeKey("ec");
    const FTicketVerifier Verifier = Trust("ec");
    const std::string Good = Mint("ec");
    const std::string Nested = Encode(std::string(1400, '[') + std::string(1400, ']')) + "..";
    for (const std::string& Ticket :
         FTexts{"", ".", "..", "a.b.c", "\xFF.\xFF.\xFF", Good + ".", Nested, Good + std::string(MaxTicketBytes, 'A')})
    {
        EXPECT_EQ(Verifier.Verify(Ticket, 0).Refusal, ETicketRefusal::Malformed) << Ticket;
    }

    std::mt19937 Random(1);
    for (size_t Index = 0; Index < Good.size(); ++Index)
    {
        EXPECT_TRUE(Verifier.Verify(Good.substr(0, Index), 0).Refusal);
        std::string Garbled = Good;
        Garbled[Index] = static_cast<char>(Random());
        const FTicketVerdict Verdict = Verifier.Verify(Garbled, 0);
        EXPECT_EQ(Verdict.Player, Verdict.Refusal ? "" : "Ada");
    }
}

TEST_F(Tickets, AnUnusableKeyOrNameIsAnError)
{
    MakeKey("ec");
    MakeKey("wide", "EC -pkeyopt ec_paramgen_curve:P-384");
    MakeKey("short", "RSA -pkeyopt rsa_keygen_bits:1024");
    EXPECT_TRUE(FailsWith("cannot be read", [&] { Trust("absent"); }));
    EXPECT_TRUE(FailsWith("P-256", [&] { Trust("wide"); }));
    EXPECT_TRUE(FailsWith("2048", [&] { Trust("short"); }));
    EXPECT_TRUE(FailsWith("P-256", [&] { Mint("wide"); }));
    EXPECT_TRUE(FailsWith("public key", [&] { return FTicketVerifier(Scratch.Write("text", "no key")); }));
    EXPECT_TRUE(FailsWith("private key", [&] { MintTicket(Scratch.GetPath("ec.pub"), "Ada", Expiry); }));
    EXPECT_TRUE(FailsWith("name", [&] { Mint("ec", ""); }));
    EXPECT_TRUE(FailsWith("UTF-8", [&] { Mint("ec", "\xFF"); }));
    EXPECT_TRUE(FailsWith("too long", [&] { Mint("ec", std::string(MaxTicketBytes, 'a')); }));
}
}
}
