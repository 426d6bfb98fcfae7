#include "Sessions.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Transport/Secrets.h>

#include <absl/container/flat_hash_set.h>

// The part of FSessions that sends players and applicants to other servers.

namespace Troupe
{
namespace
{
/// A pass is this many random bytes, and then the player's name.
constexpr size_t PassSecretBytes = 16;
constexpr const char* LeaseOver = "the server has lost touch with the rest of the world";
}

FBytes FSessions::MakePass(const std::string& Name)
{
    FBytes Pass = RandomBytes(PassSecretBytes);
    Pass.insert(Pass.end(), Name.begin(), Name.end());
    return Pass;
}

bool FSessions::ReadPass(FApplicant& Applicant)
{
    const FBytesView Name = FBytesView(Applicant.Pass).subspan(std::min(PassSecretBytes, Applicant.Pass.size()));
    Applicant.Name.assign(Name.begin(), Name.end());
    const auto Found =
        std::ranges::find_if(Players, [&](const auto& Entry) { return Entry.second.Name == Applicant.Name; });
    if (Found == Players.end())
    {
        return false;
    }
    // Until the welcome has got through, the pass is all that its client has.
    FPlayer& Player = Found->second;
    if (!AreSecretsEqual(Player.Pass, Applicant.Pass) || !Player.CanResume() ||
        (Player.Connection != nullptr && Player.Connection->IsWelcomed()))
    {
        Refuse(Applicant, &FServerStats::RefusedTicket, "the pass has been used, or has expired");
        return true;
    }
    Player.HasNewerSessionThan(Applicant) ? Transport.Close(Applicant.Peer) : Resume(Player, Applicant);
    return true;
}

void FSessions::TurnAway(const FApplicant& Applicant, const FPlayerReading& Reading)
{
    switch (Reading.Outcome)
    {
    case FPlayerReading::EOutcome::Referred:
        ++Stats.Referrals;
        return SendOn(Applicant.Peer, Reading.Reason, &Reading.Referral);
    case FPlayerReading::EOutcome::BadPass: return Refuse(Applicant, &FServerStats::RefusedTicket, Reading.Reason);
    default:
        ++(Reading.Outcome == FPlayerReading::EOutcome::Full ? Stats.RefusedFull : Stats.RefusedByCluster);
        Log(ELogLevel::Debug, "refused " + Applicant.Address + " for now: " + Reading.Reason);
        return SendOn(Applicant.Peer, Reading.Reason, nullptr);
    }
}

void FSessions::SendOn(FPeerId Peer, const std::string& Reason, const FServerReferral* Way)
{
    if (Peer == FPeerId{})
    {
        return;
    }
    Way != nullptr ? Doorway.Dismiss(Peer, EFarewell::Referred, Reason,
                                     {Way->Address, Way->Fingerprint, Way->WebSocketUrl, Way->Pass})
                   : Doorway.Dismiss(Peer, EFarewell::Unavailable, Reason);
}

std::optional<FSessions::FWhoIs> FSessions::Identify(FActorId Id) const
{
    const auto Found = Players.find(Id);
    if (Found == Players.end() || !Found->second.CanResume())
    {
        return std::nullopt;
    }
    const FPlayer& Player = Found->second;
    const FPeerId Peer = Player.Connection != nullptr ? Player.Connection->Peer : FPeerId{};
    return FWhoIs{Player.Name, GetKey(Player.Name), Peer, IsStream(Peer)};
}

void FSessions::Detach(FActorId Id)
{
    FPlayer Player = std::move(Players.extract(Id).mapped());
    if (Player.Connection != nullptr)
    {
        Disconnect(Player);
    }
    std::erase(Absent, Id);
    if (APlayerController* Controller = Player.Controller.Get())
    {
        Controller->Destroy();
    }
}

void FSessions::Evict(const std::vector<std::string>& Keys)
{
    if (Keys.empty())
    {
        return;
    }
    Log(ELogLevel::Error, "the lease on " + std::to_string(Keys.size()) +
                              " players has ended, so they are dropped, and go back to their last saves");
    const absl::flat_hash_set<std::string> Lost(Keys.begin(), Keys.end());
    std::erase_if(Waiting,
                  [&](const FAdmitted& Each)
                  {
                      const bool bLost = Lost.contains(GetKey(Each.Applicant.Name));
                      bLost ? SendOn(Each.Applicant.Peer, LeaseOver, nullptr) : void();
                      return bLost;
                  });
    for (const FPlayerInfo& Info : DescribePlayers())
    {
        if (Lost.contains(GetKey(Info.Name)))
        {
            const FConnection* Link = Players.at(Info.Id).Connection.get();
            ++Stats.KickedForLease;
            SendOn(Link != nullptr ? Link->Peer : FPeerId{}, LeaseOver, nullptr);
            Detach(Info.Id);
        }
    }
}
}
