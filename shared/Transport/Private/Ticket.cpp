#include <Troupe/Transport/Ticket.h>

#include "Pem.h"

#include <Troupe/Core/Error.h>

#include <absl/strings/ascii.h>
#include <jwt/jwt.hpp>
#include <openssl/err.h>

#include <algorithm>
#include <array>

// jwt::decode is of no use for a stranger's ticket: it aborts on an unknown algorithm, reads outside its base64 table
// for bytes above 127, lets `exp` be absent and asks the system's clock. Only its signature check is used.

namespace Troupe
{
namespace
{
constexpr const char* EllipticAlgorithm = "ES256";
constexpr const char* RsaAlgorithm = "RS256";

const char* ChooseAlgorithm(const FPemFile& File, const EVP_PKEY& Key)
{
    std::array<char, 64> Curve{};
    if (EVP_PKEY_is_a(&Key, "EC") && EVP_PKEY_get_group_name(&Key, Curve.data(), Curve.size(), nullptr) &&
        std::string_view(Curve.data()) == SN_X9_62_prime256v1)
    {
        return EllipticAlgorithm;
    }
    if (EVP_PKEY_is_a(&Key, "RSA") && EVP_PKEY_get_bits(&Key) >= 2048)
    {
        return RsaAlgorithm;
    }
    File.Refuse("must hold a P-256 key, or an RSA key of 2048 bits or more");
}

bool HasTicketShape(std::string_view Ticket)
{
    const auto IsAllowed = [](char C) { return absl::ascii_isalnum(C) || C == '-' || C == '_' || C == '.'; };
    return Ticket.size() <= MaxTicketBytes && std::ranges::all_of(Ticket, IsAllowed) &&
           std::ranges::count(Ticket, '.') == 2;
}

/// Something other than an object if the part is malformed.
nlohmann::json DecodePart(std::string_view Part)
{
    return nlohmann::json::parse(jwt::base64_uri_decode(Part.data(), Part.size()), nullptr, false);
}

FTicketVerdict Refuse(ETicketRefusal Refusal)
{
    return {.Refusal = Refusal};
}

FTicketVerdict JudgeClaims(const nlohmann::json& Claims, double Now)
{
    if (!Claims.is_object())
    {
        return Refuse(ETicketRefusal::Malformed);
    }
    const auto Expiry = Claims.find("exp");
    const auto Start = Claims.find("nbf");
    const auto Player = Claims.find("sub");
    if (Expiry == Claims.end())
    {
        return Refuse(ETicketRefusal::NoExpiry);
    }
    if (!Expiry->is_number() || (Start != Claims.end() && !Start->is_number()))
    {
        return Refuse(ETicketRefusal::Malformed);
    }
    if (Now >= Expiry->get<double>())
    {
        return Refuse(ETicketRefusal::Expired);
    }
    if (Start != Claims.end() && Now < Start->get<double>())
    {
        return Refuse(ETicketRefusal::NotYetValid);
    }
    if (Player == Claims.end() || !Player->is_string() || Player->get_ref<const std::string&>().empty())
    {
        return Refuse(ETicketRefusal::NoPlayer);
    }
    return {.Player = Player->get<std::string>()};
}
}

std::string_view Describe(ETicketRefusal Refusal)
{
    switch (Refusal)
    {
    case ETicketRefusal::Malformed: break;
    case ETicketRefusal::WrongAlgorithm: return "the ticket is signed with the wrong algorithm";
    case ETicketRefusal::BadSignature: return "the ticket has a bad signature";
    case ETicketRefusal::NoExpiry: return "the ticket has no expiry (exp)";
    case ETicketRefusal::Expired: return "the ticket has expired";
    case ETicketRefusal::NotYetValid: return "the ticket is not yet valid";
    case ETicketRefusal::NoPlayer: return "the ticket names no player (sub)";
    }
    return "the ticket is malformed";
}

FTicketVerifier::FTicketVerifier(const std::string& PublicKeyFile)
{
    const FPemFile File("ticket key file", PublicKeyFile);
    const auto Key = File.ParsePublicKey();
    Algorithm = ChooseAlgorithm(File, *Key);
    PublicKey = PublicKeyToPem(*Key);
}

FTicketVerdict FTicketVerifier::Verify(std::string_view Ticket, int64 UnixSeconds) const
{
    if (!HasTicketShape(Ticket))
    {
        return Refuse(ETicketRefusal::Malformed);
    }
    const size_t HeaderEnd = Ticket.find('.');
    const std::string_view Signed = Ticket.substr(0, Ticket.rfind('.'));
    const std::string_view Signature = Ticket.substr(Signed.size() + 1);

    // `crit` lists extensions that a verifier must understand, and this one knows none.
    const nlohmann::json Header = DecodePart(Ticket.substr(0, HeaderEnd));
    if (!Header.contains("alg") || Header.contains("crit"))
    {
        return Refuse(ETicketRefusal::Malformed);
    }
    if (Header["alg"] != Algorithm)
    {
        return Refuse(ETicketRefusal::WrongAlgorithm);
    }

    const auto Check =
        Algorithm == RsaAlgorithm ? jwt::PEMSign<jwt::algo::RS256>::verify : jwt::PEMSign<jwt::algo::ES256>::verify;
    if (!Check(PublicKey, {Signed.data(), Signed.size()}, {Signature.data(), Signature.size()}).first)
    {
        ERR_clear_error();
        return Refuse(ETicketRefusal::BadSignature);
    }
    return JudgeClaims(DecodePart(Signed.substr(HeaderEnd + 1)), static_cast<double>(UnixSeconds));
}

std::string MintTicket(const std::string& PrivateKeyFile, std::string_view Player, int64 ExpiryUnixSeconds)
{
    if (Player.empty())
    {
        throw FError("a ticket needs a player's name");
    }
    const FPemFile File("ticket key file", PrivateKeyFile);
    const auto Key = File.ParsePrivateKey();
    const std::string Secret = PrivateKeyToPem(*Key);
    jwt::jwt_object Token{jwt::params::algorithm(ChooseAlgorithm(File, *Key)), jwt::params::secret(Secret)};
    Token.add_claim("sub", std::string(Player)).add_claim("exp", ExpiryUnixSeconds);

    std::string Ticket;
    try
    {
        std::error_code Error;
        Ticket = Token.signature(Error);
        RequireOpenSsl(!Error);
    }
    catch (const nlohmann::json::type_error&)
    {
        throw FError("the player's name is not UTF-8");
    }
    if (Ticket.size() > MaxTicketBytes)
    {
        throw FError("the player's name is too long for a ticket of " + std::to_string(MaxTicketBytes) + " bytes");
    }
    return Ticket;
}
}
