#pragma once

#include "Doorway.h"
#include "PacketReceiver.h"
#include "Replicator.h"

#include <Troupe/Saves/Saves.h>
#include <Troupe/Server/PlayerInfo.h>
#include <Troupe/Transport/Ticket.h>

namespace Troupe
{
/// The players: who may join, whose link is down and may resume, and who leaves.
class FSessions : private IServerTransport::IListener
{
public:
    /// `InSaves` may be null.
    FSessions(UWorld& InWorld, const FManifest& Manifest, FReplicator& InReplicator, FSaves* InSaves,
              const FServerSettings& InSettings, FServerStats& InStats, IServerTransport& InTransport);

    /// Takes in what has arrived, on all threads. It runs no game code, so it may be called at any time between ticks.
    void Poll();
    /// Logs in those who have asked to.
    void Admit();
    /// Ends the links and the players whose time has come.
    void Dismiss();
    void DismissAll();
    /// Starts every link afresh in its session, with a welcome that names the level. Between ticks.
    void BeginEpoch(const std::string& InLevel);
    /// The same in the level that it is in. To the game, each player's link is lost and resumed.
    void ChangeManifest(const FManifest& Manifest, FReplicator& NewReplicator);

    /// Lists the players, and what lets them resume.
    void HandOver(FHandover& Out) const;
    /// The reverse, once their actors are there and before play begins. Every link is down.
    void TakeOver(const FHandover& Handover);
    /// Tells the game so, once it has begun.
    void ReportLinksLost();
    /// Closes every link without a goodbye, so that clients connect anew at once.
    void DropLinks();

    struct FWhoIs
    {
        std::string Name;
        /// Its place in the store.
        std::string Key;
        /// 0 while the link is down.
        FPeerId Peer{};
        bool bBrowser = false;
    };

    /// Nothing if there is no such player, or it is leaving.
    std::optional<FWhoIs> Identify(FActorId Id) const;
    static FBytes MakePass(const std::string& Name);
    /// Logs the player out at once, and leaves its session open for SendOn. Between ticks.
    void Detach(FActorId Id);
    /// Without a way, the client is told to try again.
    void SendOn(FPeerId Peer, const std::string& Reason, const FServerReferral* Way);
    /// Drops the players whose lease has ended, by their keys. Between ticks.
    void Evict(const std::vector<std::string>& Keys);

    /// False if there is no such player.
    bool Kick(FActorId Id, uint64 FServerStats::* Counter, const std::string& Reason);

    uint64 GetEpoch() const { return Epoch; }
    /// Unchanged until the next Admit, Dismiss or BeginEpoch.
    std::span<FConnection* const> GetConnections() const { return Connections; }
    size_t GetPlayerCount() const { return Players.size(); }
    std::vector<FPlayerInfo> DescribePlayers() const;
    /// In seconds, of the connection whose turn it is, or 0.
    double SampleRoundTrip(uint64 Turn) const;

private:
    struct FPlayer
    {
        TWeakObjectPtr<APlayerController> Controller;
        std::string Name;
        FBytes ResumeToken;
        FTime JoinedAt;
        uint64 JoinNumber = 0;
        std::string Address;
        /// Null while the link is down.
        std::unique_ptr<FConnection> Connection;
        /// That of its latest session.
        uint64 Arrival = 0;
        FTime ResumeDeadline;
        bool bLoggingOut = false;
        /// What it has arrived with, until it has had its welcome.
        FBytes Pass;

        /// A hello that was held up on a session which its client has since given up must not end the newer one.
        bool HasNewerSessionThan(const FApplicant& Applicant) const { return Arrival > Applicant.Arrival; }

        bool CanResume() const
        {
            return !bLoggingOut && (Connection == nullptr || (!Connection->Ending && !Connection->bLeft));
        }
    };

    /// One who may join, once its saved state has been read.
    struct FAdmitted
    {
        FApplicant Applicant;
        std::unique_ptr<FPlayerClaim> Claim;
    };

    void OnOpened(FPeerId Peer, std::string_view Address) override { Doorway.OnOpened(Peer, Address); }
    void OnMessage(FPeerId Peer, FBytesView Message) override;
    void OnClosed(FPeerId Peer) override;
    void Prefetch(FPeerId Peer, int32 Lead) const override { Receivers.front().Prefetch(Peer, Lead); }

    void Screen(FApplicant& Applicant);
    /// Takes the name from the pass, which has yet to be checked. True if that player is here, which settles it.
    bool ReadPass(FApplicant& Applicant);
    std::unique_ptr<FPlayerClaim> ClaimFor(const FApplicant& Applicant);
    void TurnAway(const FApplicant& Applicant, const FPlayerReading& Reading);
    std::string GetKey(const std::string& Name) const { return FSaves::GetPlayerKey(Name, Tickets.has_value()); }
    bool IsInCluster() const { return !Settings.Cluster.Urls.empty(); }
    /// False if it has to wait.
    bool TryToEnter(FAdmitted& Admitted);
    void LogIn(const FApplicant& Applicant, std::unique_ptr<FPlayerClaim> Claim);
    bool TryToResumeByName(const FApplicant& Applicant);
    void Refuse(const FApplicant& Applicant, uint64 FServerStats::* Counter, const std::string& Reason);
    /// The player that the applicant proves to be.
    FPlayer* FindByToken(const FApplicant& Applicant);
    void Resume(FPlayer& Player, const FApplicant& Applicant);
    void Connect(FPlayer& Player, const FApplicant& Applicant);
    /// Gives the player a new connection, whose stream starts with the welcome.
    void Welcome(FPlayer& Player, FPeerId Peer, uint64 TicksPlayed);
    void Disconnect(FPlayer& Player);
    void EndLink(FPlayer& Player, FTime Now);

    UWorld& World;
    FReplicator* Replicator;
    /// Null unless players are saved.
    FSaves* Saves;
    const FServerSettings& Settings;
    FServerStats& Stats;
    IServerTransport& Transport;

    std::optional<FTicketVerifier> Tickets;
    FBytes EncodedManifest;
    /// Each travel or reload adds one. A token holds in all of them, since its player may have missed some.
    uint64 FirstEpoch;
    uint64 Epoch = FirstEpoch;
    uint64 LastJoinNumber = 0;
    std::string Level;
    FMessageCodec Codec;
    FDoorway Doorway;

    std::vector<FAdmitted> Waiting;
    /// By the id of the controller.
    std::map<FActorId, FPlayer> Players;
    /// The players whose link is down, or who are to be logged out.
    std::vector<FActorId> Absent;
    std::vector<FConnection*> Connections;
    FConnectionsByPeer ByPeer;
    /// One for each thread of the tick.
    std::vector<FPacketReceiver> Receivers;
};
}
