#pragma once

#include <Troupe/Core/Types.h>

#include <optional>
#include <string>
#include <string_view>

// A join ticket is a signed JSON Web Token that names a player (`sub`) and expires (`exp`). The key alone decides the
// algorithm: ES256 for a P-256 key, RS256 for an RSA key.

namespace Troupe
{
inline constexpr size_t MaxTicketBytes = 4096;

enum class ETicketRefusal : uint8
{
    Malformed,
    WrongAlgorithm,
    BadSignature,
    NoExpiry,
    Expired,
    NotYetValid,
    NoPlayer,
};

/// One line for the player, such as "the ticket has expired".
std::string_view Describe(ETicketRefusal Refusal);

struct FTicketVerdict
{
    /// Empty when the ticket is refused.
    std::string Player;
    std::optional<ETicketRefusal> Refusal;
};

class FTicketVerifier
{
public:
    /// Throws FError unless the file holds a PEM public key: P-256, or RSA of 2,048 bits or more.
    explicit FTicketVerifier(const std::string& PublicKeyFile);

    /// Takes any bytes without throwing, on any thread. A ticket is good from `nbf` until just before `exp`.
    FTicketVerdict Verify(std::string_view Ticket, int64 UnixSeconds) const;

private:
    std::string PublicKey;
    std::string Algorithm;
};

/// Throws FError for an unusable key, or a name that is empty, too long or not UTF-8.
std::string MintTicket(const std::string& PrivateKeyFile, std::string_view Player, int64 ExpiryUnixSeconds);
}
