#include <Troupe/Testing/TestSession.h>

#include "ClientCore.h"
#include "Difference.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/ServerAccess.h>
#include <Troupe/Transport/MemoryNetwork.h>
#include <Troupe/World/ActorIterator.h>

#include <algorithm>
#include <cmath>

namespace Troupe
{
namespace
{
FLinkScript Translate(FDeliveryScript Script)
{
    if (!Script)
    {
        return {};
    }
    return [Script = std::move(Script)](FBytesView Message)
    {
        const FDelivery Delivery = Script(Message);
        return FMessageFate{.bDrop = Delivery.Copies < 1,
                            .ExtraDelay = FromSeconds(Delivery.ExtraDelayMs / 1000),
                            .RepeatAfter = Delivery.Copies > 1 ? std::optional(FDuration()) : std::nullopt};
    };
}

bool HasEnded(const FClient& Client)
{
    return Client.GetState() == EClientState::Left || Client.GetState() == EClientState::Failed;
}
}

struct FTestClient::FLink
{
    FMemoryLink Control;
    const FTestSession& Session;
    std::string Name;
    bool bBlackout = false;
    double RoundTripMs = 0;

    void Set(const FLinkSettings& Settings)
    {
        Control.SetSettings(Settings);
        RoundTripMs = Settings.RoundTripMs + 2 * Settings.JitterMs;
    }
};

FTestClient::FTestClient(const FClientSettings& Settings, std::unique_ptr<IClientTransport> Transport,
                         std::unique_ptr<FLink> InLink)
    : FClient(Settings, std::move(Transport)), Link(std::move(InLink))
{
}

FTestClient::~FTestClient()
{
    // The goodbye goes through a script that may use this client, so it cannot wait for the base's destructor.
    Disconnect();
    // The server goes on sending for a while, and whatever the script refers to may be gone by then.
    SetScriptToClient({});
    SetScriptToServer({});
}

APlayerController* FTestClient::GetServerController() const
{
    return Cast<APlayerController>(Link->Session.GetWorld().FindActor(GetControllerId()));
}

void FTestClient::SetLink(const FLinkSettings& Settings)
{
    Link->Set(Settings);
}

void FTestClient::SetScriptToClient(FDeliveryScript Script)
{
    Link->Control.SetScript(ELinkDirection::ToClient, Translate(std::move(Script)));
}

void FTestClient::SetScriptToServer(FDeliveryScript Script)
{
    Link->Control.SetScript(ELinkDirection::ToServer, Translate(std::move(Script)));
}

void FTestClient::SetBlackout(bool bBlackout)
{
    Link->bBlackout = bBlackout;
    Link->Control.SetBlackout(bBlackout);
}

void FTestClient::ChangeAddress()
{
    Link->Control.ChangeAddress();
}

void FTestClient::InjectToClient(std::span<const uint8> Message)
{
    Link->Control.Inject(ELinkDirection::ToClient, Message);
}

void FTestClient::InjectToServer(std::span<const uint8> Message)
{
    Link->Control.Inject(ELinkDirection::ToServer, Message);
}

struct FTestSession::FImpl
{
    TSubclassOf<AGameModeBase> GameMode;
    FTestSettings Settings;
    FMemoryNetwork Network{FTime(FromSeconds(Settings.StartSeconds))};
    std::unique_ptr<FServer> Server = std::make_unique<FServer>(GameMode, Settings.Server, Network.Listen());
    std::vector<std::unique_ptr<FTestClient>> Clients;
};

FTestSession::FTestSession(TSubclassOf<AGameModeBase> GameMode, const FTestSettings& Settings)
    : Impl(new FImpl{GameMode, Settings})
{
}

FTestSession::~FTestSession()
{
    // A script may well refer to a test's locals, which have gone before the session.
    for (const auto& Client : Impl->Clients)
    {
        Client->SetScriptToClient({});
        Client->SetScriptToServer({});
        Client->SetListener(nullptr);
    }
}

FServer& FTestSession::GetServer() const
{
    return *Impl->Server;
}

FTestClient& FTestSession::AddClient(const FClientSettings& Settings)
{
    auto [Transport, Control] = Impl->Network.AddClient();
    auto Link = std::make_unique<FTestClient::FLink>(FTestClient::FLink{Control, *this, Settings.Name});
    Link->Set(Settings.Link.value_or(Impl->Settings.Link));
    return *Impl->Clients.emplace_back(new FTestClient(Settings, std::move(Transport), std::move(Link)));
}

FTestClient& FTestSession::Join(const FClientSettings& Settings)
{
    FTestClient& Client = AddClient(Settings);
    const auto HasController = [&] { return Client.FindMirror(Client.GetControllerId()) != nullptr; };
    if (!TickUntil([&] { return HasController() || HasEnded(Client); }) || HasEnded(Client))
    {
        throw FError(Settings.Name + " did not join: " + (HasEnded(Client) ? Client.GetReason() : "it took too long"));
    }
    return Client;
}

void FTestSession::Remove(FTestClient& Client)
{
    std::erase_if(Impl->Clients, [&](const auto& Each) { return Each.get() == &Client; });
}

void FTestSession::RemoveFailed()
{
    std::erase_if(Impl->Clients, [](const auto& Each) { return Each->GetState() == EClientState::Failed; });
}

void FTestSession::RestartServer()
{
    for (const auto& Client : Impl->Clients)
    {
        Client->Link->Control.SetBlackout(true);
    }
    Impl->Server.reset();
    Impl->Server = std::make_unique<FServer>(Impl->GameMode, Impl->Settings.Server, Impl->Network.Listen());
    for (const auto& Client : Impl->Clients)
    {
        Client->SetBlackout(Client->Link->bBlackout);
    }
}

void FTestSession::ReloadServer()
{
    using Internal::FServerAccess;
    FServerAccess::SaveNow(*Impl->Server);
    const FBytes State = FServerAccess::PackState(*Impl->Server);
    FServerAccess::DropLinks(*Impl->Server);
    FServerAccess::Abandon(*Impl->Server);
    Impl->Server.reset();
    Impl->Server = FServerAccess::TakeOver(*Impl->GameMode.Get(), Impl->Settings.Server, State, Impl->Network.Listen());
}

void FTestSession::Tick(int32 Count)
{
    for (int32 Step = 0; Step < Count; ++Step)
    {
        Impl->Network.Advance(FromSeconds(1 / Impl->Settings.Server.TickRate));
        Impl->Server->Tick();
        for (const auto& Client : Impl->Clients)
        {
            Client->Tick();
        }
    }
}

void FTestSession::TickFor(double Seconds)
{
    Tick(static_cast<int32>(std::lround(Seconds * Impl->Settings.Server.TickRate)));
}

void FTestSession::AdvanceClock(double Seconds)
{
    Impl->Network.Advance(FromSeconds(Seconds));
}

bool FTestSession::TickUntil(const std::function<bool()>& Condition, double MaxSeconds)
{
    for (int64 Left = std::lround(MaxSeconds * Impl->Settings.Server.TickRate); !Condition(); --Left)
    {
        if (Left <= 0)
        {
            return false;
        }
        Tick();
    }
    return true;
}

std::string FTestSession::FindDifference() const
{
    for (const auto& Client : Impl->Clients)
    {
        if (Client->GetState() == EClientState::Failed || Client->GetStats().MirrorMismatches > 0)
        {
            return Client->Link->Name +
                   " has failed: " + (HasEnded(*Client) ? Client->GetReason() : "a checksum differed");
        }
        if (HasEnded(*Client))
        {
            continue;
        }
        const APlayerController* Viewer = Client->GetServerController();
        const bool bJoined = Client->GetState() == EClientState::Joined && Viewer != nullptr;
        const bool bCurrent = Client->Core->Link.GetEpoch() == Internal::FServerAccess::GetEpoch(*Impl->Server);
        const std::string Difference = !bJoined    ? "is not in the game"
                                       : !bCurrent ? "has yet to hear of the new level, or the new classes"
                                                   : Troupe::FindDifference(*Viewer, *Client->Core);
        if (!Difference.empty())
        {
            return Client->Link->Name + " " + Difference;
        }
    }
    return {};
}

std::string FTestSession::Converge(double MaxSeconds)
{
    double RoundTripMs = 0;
    for (const auto& Client : Impl->Clients)
    {
        RoundTripMs = std::max(RoundTripMs, Client->Link->RoundTripMs);
    }
    const double TicksToHold = 2 * RoundTripMs / 1000 * Impl->Settings.Server.TickRate + 3;
    int32 TicksHeld = 0;
    TickUntil([&] { return (TicksHeld = FindDifference().empty() ? TicksHeld + 1 : 0) > TicksToHold; }, MaxSeconds);
    if (TicksHeld > 0)
    {
        return {};
    }
    return FindDifference() + " (seed " + std::to_string(Impl->Settings.Link.Seed) + ")";
}
}
