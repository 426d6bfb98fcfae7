#pragma once

#include <Troupe/Core/Types.h>

#include <string>

namespace Troupe
{
/// How a server shares its players with others, as docs/cluster.md describes. Names are 1 to 64 ASCII letters, digits,
/// hyphens and underscores.
struct FClusterSettings
{
    /// NATS servers such as nats://HOST:4222, between commas. Each may hold USER:PASSWORD@ or TOKEN@, and tls://
    /// insists on TLS. If empty, the server is in no cluster.
    std::string Urls;
    /// The part of the world that this server runs. Servers with the same one are its instances.
    std::string Zone;
    /// Tells worlds on the same NATS apart. If empty, the game's name, or else `troupe`.
    std::string Name;

    /// HOST:PORT, and a ws:// or wss:// URL, at which clients reach this server. If empty, what it listens on.
    std::string AdvertisedAddress;
    std::string AdvertisedWebSocketUrl;

    /// These two count only for the server that makes the buckets. How long a server that NATS does not hear from keeps
    /// its players, from 2 to 600.
    double LeaseSeconds = 20;
    /// Copies of each bucket, up to 5. 0 means 3, or 1 on a NATS server that stands alone.
    int32 Replicas = 0;

    /// A NATS .creds file.
    std::string CredentialsFile;
    /// PEM files for TLS: whom to trust, and this server's own certificate and key, if NATS asks for one.
    std::string CaFile;
    std::string CertificateFile;
    std::string KeyFile;
};
}
