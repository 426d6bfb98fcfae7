#include <Troupe/Transport/UdpClient.h>

#include "Dtls/ClientContext.h"
#include "Dtls/Footprint.h"
#include "MessageSize.h"
#include "Udp/ClientLink.h"

#include <Troupe/Internal/Prefetch.h>

#include <algorithm>

namespace Troupe
{
namespace
{
/// How long the first of a name's addresses may stay silent. Each later try waits this much longer than the last.
constexpr FDuration AddressPatience = std::chrono::seconds(1);
/// An acknowledgement and an RPC.
constexpr size_t UsualRecordBytes = 128;

class FUdpClient final : public IClientTransport
{
public:
    explicit FUdpClient(const FUdpClientSettings& Settings) : Link(Settings.Link, Stats), Home(Settings) { Aim(Home); }

    void Redirect(const std::string& Address, const std::string& Fingerprint) override
    {
        Close();
        Aim(Address.empty() ? Home : FUdpClientSettings{Address, Fingerprint});
    }

    FTime Now() const override { return std::chrono::steady_clock::now(); }

    void Open() override
    {
        Search = {};
        StartHandshake();
    }

    void Poll(IListener& Listener) override
    {
        Link.Poll([&](FBytesView Datagram) { Dispatch(Datagram, Listener); });
        if (Session && !Session->IsOpen())
        {
            TendHandshake();
        }
        if (Ending)
        {
            const FEnding Reported = *std::exchange(Ending, std::nullopt);
            Listener.OnClosed(Reported.Reason, Reported.bFinal);
        }
    }

    void Send(FBytesView Message) override
    {
        RequireSendable(Message);
        if (Session && Session->IsOpen())
        {
            Stats.DatagramsUnsent += !Session->Seal(Message, Outgoing);
            SendOutgoing();
        }
    }

    void Close() override
    {
        if (Session && Session->IsOpen())
        {
            Session->Shutdown(Outgoing);
            SendOutgoing();
            Link.Expedite();
        }
        Abandon();
    }

    FTransportStats GetStats() const override { return Stats; }
    uint64 CountKernelDrops() const override { return Link.CountKernelDrops(); }

    void Prefetch(int32 Lead) override
    {
        if (Lead > 1)
        {
            PrefetchThrough(this, &Server);
            return;
        }
        // Only now, because a program with one client has no use for it.
        if (!Footprint && Session && Session->IsOpen())
        {
            Footprint.emplace(Session->GetSsl(), FBytesView(reinterpret_cast<uint8*>(Session.get()), sizeof *Session));
        }
        if (Footprint)
        {
            PrefetchLines(Footprint->ToOpen);
            PrefetchLines(Footprint->ToSeal);
        }
        Troupe::Prefetch(Outgoing.data(), UsualRecordBytes);
        Link.Prefetch();
    }

private:
    struct FEnding
    {
        std::string Reason;
        bool bFinal = false;
    };

    /// The progress of one Open through the server's addresses.
    struct FSearch
    {
        size_t UnreachableInARow = 0;
        bool bSawClosedPort = false;
        FDuration Patience = AddressPatience;
        /// When to try the next address, unless this one has answered.
        FTime MoveOnAt;
    };

    /// Changes nothing if it throws.
    void Aim(const FUdpClientSettings& Settings)
    {
        const FHostAndPort Target = FHostAndPort::Parse(Settings.Connect);
        auto Checker = std::make_unique<FClientContext>(Target.Host, Settings.Fingerprint, Settings.CaFile);
        if (Target.Port == 0)
        {
            throw FError("cannot connect to " + Target.ToString() + ": no server listens on port 0");
        }
        std::vector<FEndpoint> Found = Resolve(Target);
        if (!Checker->ChecksServer() && !Settings.bInsecure && !std::ranges::all_of(Found, &FEndpoint::IsLoopback))
        {
            throw FError("cannot check the certificate of " + Target.ToString() +
                         ": give --fingerprint or --ca, or --insecure to go without");
        }
        Server = Target;
        Context = std::move(Checker);
        Addresses = std::move(Found);
        AddressIndex = 0;
    }

    void StartHandshake()
    {
        Abandon();
        try
        {
            Link.Connect(Addresses[AddressIndex]);
        }
        catch (const std::system_error& Error)
        {
            HandleUnreachable(Error.code());
            return;
        }
        Search.MoveOnAt = Addresses.size() > 1 ? Now() + Search.Patience : FTime::max();
        Session = Context->MakeSession();
        Session->Connect(Outgoing);
        SendOutgoing();
    }

    void TryNextAddress()
    {
        AddressIndex = (AddressIndex + 1) % Addresses.size();
        StartHandshake();
    }

    void TendHandshake()
    {
        if (const std::error_code Error = Link.GetError())
        {
            HandleUnreachable(Error);
        }
        else if (Now() < Search.MoveOnAt && Session->Retransmit(Outgoing))
        {
            SendOutgoing();
        }
        else
        {
            Stats.HandshakesFailed += 1;
            Search.UnreachableInARow = 0;
            Search.Patience += AddressPatience;
            TryNextAddress();
        }
    }

    void HandleUnreachable(std::error_code Error)
    {
        Search.bSawClosedPort |= Error.value() == ECONNREFUSED;
        if (Error.value() == EMFILE || Error.value() == ENFILE)
        {
            Fail("out of file descriptors: each client needs one, so raise the limit (ulimit -n)", true);
        }
        else if (++Search.UnreachableInARow < Addresses.size())
        {
            TryNextAddress();
        }
        else if (Search.bSawClosedPort)
        {
            Fail("nothing is listening at " + Server.ToString(), false);
        }
        else
        {
            Fail("cannot reach " + Server.ToString() + ": " + Error.message(), false);
        }
    }

    void Dispatch(FBytesView Datagram, IListener& Listener)
    {
        const uint64 AbandonedBefore = Abandoned;
        bool bDropped = Datagram.empty();
        while (const std::optional<FRecord> Record = FRecord::Take(Datagram))
        {
            bDropped |= !Deliver(*Record, Listener);
            if (Abandoned != AbandonedBefore)
            {
                return;
            }
        }
        Stats.DatagramsDropped += bDropped || !Datagram.empty();
    }

    bool Deliver(const FRecord& Record, IListener& Listener)
    {
        FPlaintext Plaintext;
        const ERecordOutcome Outcome = Session->Receive(Record, Plaintext, Outgoing);
        SendOutgoing();
        switch (Outcome)
        {
        case ERecordOutcome::Dropped: return false;
        case ERecordOutcome::Absorbed: Search.MoveOnAt = FTime::max(); break;
        case ERecordOutcome::Opened: Listener.OnOpened(); break;
        case ERecordOutcome::Message: Listener.OnMessage(Plaintext.GetView()); break;
        case ERecordOutcome::Ended: HandleEnded(); break;
        }
        return true;
    }

    void HandleEnded()
    {
        const std::string Cause = TakeOpenSslError();
        Link.Expedite();
        if (Session->IsOpen())
        {
            Abandon();
            Ending = {"the server closed the session", false};
        }
        else if (!Context->GetRefusal().empty())
        {
            Fail("the certificate of " + Server.ToString() + " is not trusted: " + Context->GetRefusal(), true);
        }
        else
        {
            Fail("the handshake with " + Server.ToString() + " failed: " + Cause, false);
        }
    }

    /// The listener hears of it at the end of a Poll.
    void Fail(std::string Reason, bool bFinal)
    {
        Abandon();
        Stats.HandshakesFailed += 1;
        Ending = {std::move(Reason), bFinal};
    }

    void Abandon()
    {
        Link.Disconnect();
        Session.reset();
        Footprint.reset();
        Outgoing.clear();
        Ending.reset();
        Abandoned += 1;
    }

    void SendOutgoing()
    {
        Link.Send(Outgoing);
        Outgoing.clear();
    }

    FTransportStats Stats;
    FClientLink Link;
    std::unique_ptr<FDtlsSession> Session;
    /// Tells a loop that the listener has given up the session that it was serving.
    uint64 Abandoned = 0;
    FBytes Outgoing;
    std::optional<FEnding> Ending;
    std::optional<FFootprint> Footprint;

    // An open session uses none of these.
    FHostAndPort Server;
    const FUdpClientSettings Home;
    std::unique_ptr<FClientContext> Context;
    std::vector<FEndpoint> Addresses;
    /// Stays where it is after a success, so that a reconnect starts with the address that worked.
    size_t AddressIndex = 0;
    FSearch Search;
};
}

std::unique_ptr<IClientTransport> ConnectUdp(const FUdpClientSettings& Settings)
{
    return std::make_unique<FUdpClient>(Settings);
}
}
