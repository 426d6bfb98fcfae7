#include "Sessions.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/WorldAccess.h>
#include <Troupe/Transport/Secrets.h>

#include <ctime>

// The part of FSessions that decides who may join, and as whom.

namespace Troupe
{
namespace
{
using Internal::FWorldAccess;

/// Each login runs game code and perhaps checks a signature, so a rush of them is spread over ticks.
constexpr int32 MaxJoinsPerTick = 32;
constexpr size_t MaxNameBytes = 64;
/// A token is the controller's id, to find the player by, and then this many random bytes.
constexpr size_t SecretBytes = 16;

bool IsGoodName(const std::string& Name)
{
    return !Name.empty() && Name.size() <= MaxNameBytes && Printable(Name) == Name;
}

uint64 ReadWord(FBytesView Bytes)
{
    uint64 Word = 0;
    std::memcpy(&Word, Bytes.data(), sizeof Word);
    return Word;
}

FBytes MakeToken(FActorId Player)
{
    FBytes Token = RandomBytes(sizeof Player + SecretBytes);
    std::memcpy(Token.data(), &Player, sizeof Player);
    return Token;
}
}

void FSessions::Admit()
{
    // These go first, so that a Dismiss comes between getting a claim and logging in. It forgets the claim's last
    // holder, whose controller had the same id.
    int32 Entered = 0;
    std::erase_if(Waiting,
                  [&](FAdmitted& Each)
                  {
                      const bool bEntered = Entered < MaxJoinsPerTick && TryToEnter(Each);
                      Entered += bEntered ? 1 : 0;
                      return bEntered;
                  });

    for (int32 Count = 0; Count < MaxJoinsPerTick; ++Count)
    {
        std::optional<FApplicant> Applicant = Doorway.TakeApplicant();
        if (!Applicant)
        {
            break;
        }
        Screen(*Applicant);
    }
}

void FSessions::Screen(FApplicant& Applicant)
{
    if (Applicant.Version != ProtocolVersion)
    {
        return Refuse(Applicant, &FServerStats::RefusedVersion,
                      "the server speaks protocol " + std::to_string(ProtocolVersion) + ", and this client " +
                          std::to_string(Applicant.Version));
    }
    if (FPlayer* Player = FindByToken(Applicant))
    {
        return Player->HasNewerSessionThan(Applicant) ? Transport.Close(Applicant.Peer) : Resume(*Player, Applicant);
    }
    if (!Applicant.Pass.empty() && !IsInCluster())
    {
        return Refuse(Applicant, &FServerStats::RefusedTicket, "this server is in no cluster");
    }
    if (!Applicant.Pass.empty() && ReadPass(Applicant))
    {
        return;
    }
    if (Tickets && Applicant.Pass.empty())
    {
        const FTicketVerdict Verdict = Tickets->Verify(Applicant.Ticket, std::time(nullptr));
        if (Verdict.Refusal)
        {
            return Refuse(Applicant, &FServerStats::RefusedTicket,
                          Applicant.Ticket.empty() ? "the server asks for a ticket"
                                                   : std::string(Describe(*Verdict.Refusal)));
        }
        Applicant.Name = Verdict.Player;
        if (TryToResumeByName(Applicant))
        {
            return;
        }
    }
    if (!IsGoodName(Applicant.Name))
    {
        return Refuse(Applicant, &FServerStats::RefusedName,
                      "a name is 1 to 64 bytes of UTF-8, without control characters");
    }
    // In a cluster the store counts seats, and a full server still sends people on.
    if (IsInCluster() ? std::ssize(Waiting) >= Settings.MaxPendingHandshakes
                      : std::ssize(Players) + std::ssize(Waiting) >= Settings.MaxConnections)
    {
        return Refuse(Applicant, &FServerStats::RefusedFull, "the server is full");
    }
    if (Saves == nullptr)
    {
        return LogIn(Applicant, nullptr);
    }
    if (Saves->IsBacklogFull())
    {
        return Refuse(Applicant, &FServerStats::RefusedBySave, "the server cannot save players now (MaxUnsavedBytes)");
    }
    std::unique_ptr<FPlayerClaim> Claim = ClaimFor(Applicant);
    Waiting.push_back({std::move(Applicant), std::move(Claim)});
}

std::unique_ptr<FPlayerClaim> FSessions::ClaimFor(const FApplicant& Applicant)
{
    return Saves->Claim({GetKey(Applicant.Name), Applicant.Pass, Applicant.bReferred, IsStream(Applicant.Peer)});
}

bool FSessions::TryToEnter(FAdmitted& Admitted)
{
    const FApplicant& Applicant = Admitted.Applicant;
    if (Admitted.Claim != nullptr)
    {
        using enum FPlayerReading::EOutcome;
        const FPlayerReading* Reading = Admitted.Claim->GetReading();
        if (Reading != nullptr)
        {
            Reading->Outcome == Granted || Reading->Outcome == Damaged ? LogIn(Applicant, std::move(Admitted.Claim))
                                                                       : TurnAway(Applicant, *Reading);
        }
        return Reading != nullptr;
    }
    // Its earlier self may have been on the way out.
    Admitted.Claim = ClaimFor(Applicant);
    if (Admitted.Claim != nullptr)
    {
        return false;
    }
    if (Tickets && Applicant.Pass.empty())
    {
        return TryToResumeByName(Applicant);
    }
    if (IsInCluster())
    {
        TurnAway(Applicant, {FPlayerReading::EOutcome::Unavailable, "somebody is playing under that name"});
        return true;
    }
    Log(ELogLevel::Info, "another guest has the name " + Applicant.Name + ", so this one will not be saved");
    LogIn(Applicant, nullptr);
    return true;
}

void FSessions::LogIn(const FApplicant& Applicant, std::unique_ptr<FPlayerClaim> Claim)
{
    const std::optional<FVector> Arrival = Claim != nullptr ? Claim->GetReading()->Arrival : std::nullopt;
    FString Refusal;
    auto RefusalCounter = &FServerStats::RefusedByGame;
    std::vector<AActor*> Restored;
    const auto Restore = [&]() -> APlayerController*
    {
        try
        {
            return Claim != nullptr ? Saves->RestorePlayer(*Claim, Restored) : nullptr;
        }
        catch (const FError& Error)
        {
            Log(ELogLevel::Error, Error.what());
            Refusal = "the server cannot restore this player's saved state";
            RefusalCounter = &FServerStats::RefusedBySave;
            return nullptr;
        }
    };
    APlayerController* Controller =
        FWorldAccess::Login(World, Applicant.Name, Applicant.Address, Tickets.has_value(), Refusal, Restore);
    if (Controller == nullptr)
    {
        return Refuse(Applicant, RefusalCounter, std::string(Refusal.View()));
    }
    if (Saves != nullptr)
    {
        Saves->AddPlayer(*Controller, std::move(Claim));
    }

    ++Stats.Joins;
    Log(ELogLevel::Debug, Applicant.Name + " joined from " + Applicant.Address);
    FPlayer& Player = Players[Controller->GetActorId()] = {
        Controller, Applicant.Name, MakeToken(Controller->GetActorId()), Transport.Now(), ++LastJoinNumber};
    Player.Pass = Applicant.Pass;
    Stats.ZoneArrivals += Player.Pass.empty() ? 0 : 1;
    Connect(Player, Applicant);
    FWorldAccess::PostLogin(*Controller, Restored, Arrival ? &*Arrival : nullptr);
}

void FSessions::Refuse(const FApplicant& Applicant, uint64 FServerStats::* Counter, const std::string& Reason)
{
    ++(Stats.*Counter);
    Log(ELogLevel::Debug, "refused " + Applicant.Address + ": " + Reason);
    Doorway.Dismiss(Applicant.Peer, EFarewell::Refused, Reason);
}

FSessions::FPlayer* FSessions::FindByToken(const FApplicant& Applicant)
{
    const bool bOfThisRun = Applicant.Epoch - FirstEpoch <= Epoch - FirstEpoch;
    if (!bOfThisRun || Applicant.ResumeToken.size() != sizeof(FActorId) + SecretBytes)
    {
        return nullptr;
    }
    const auto Found = Players.find(FActorId{ReadWord(Applicant.ResumeToken)});
    const bool bProven = Found != Players.end() && AreSecretsEqual(Found->second.ResumeToken, Applicant.ResumeToken);
    return bProven && Found->second.CanResume() ? &Found->second : nullptr;
}

bool FSessions::TryToResumeByName(const FApplicant& Applicant)
{
    const auto Found = std::ranges::find_if(
        Players, [&](const auto& Entry) { return Entry.second.Name == Applicant.Name && Entry.second.CanResume(); });
    if (Found == Players.end())
    {
        return false;
    }
    if (Found->second.HasNewerSessionThan(Applicant))
    {
        Transport.Close(Applicant.Peer);
        return true;
    }
    // Whoever had the player before must not be able to take it back.
    Found->second.ResumeToken = MakeToken(Found->first);
    Resume(Found->second, Applicant);
    return true;
}
}
