#include "SealingTransport.h"

#include <Troupe/Core/Assertions.h>

#include <absl/hash/hash.h>

#include <algorithm>
#include <utility>

namespace Troupe
{
namespace
{
/// Returns the session's answer.
FBytes ReceiveFlight(FDtlsSession& Session, FBytesView Flight)
{
    FBytes Answer;
    FPlaintext Unused;
    while (const std::optional<FRecord> Record = FRecord::Take(Flight))
    {
        Session.Receive(*Record, Unused, Answer);
    }
    return Answer;
}
}

FSealingTransport::FSealingTransport(FMemoryNetwork& Network, int32 Peers, int32 Threads)
    : FForwardingTransport(Network.Listen()), Lanes(Threads)
{
    for (int32 Index = 0; Index < Peers; ++Index)
    {
        AddSession();
    }
}

void FSealingTransport::AddSession()
{
    FDtlsSession& Server = *Sealers.emplace_back(std::make_unique<FDtlsSession>(ServerContext.Get(), &CookieSubject));
    FDtlsSession& Client = *Openers.emplace_back(ClientContext.MakeSession());
    FBytes ToServer;
    FBytes ToClient;
    const auto Listen = [&]
    {
        FBytesView Hello = ToServer;
        return Server.Listen(FRecord::Take(Hello).value(), ToClient);
    };

    Client.Connect(ToServer);
    Listen();
    ToServer = ReceiveFlight(Client, std::exchange(ToClient, {}));
    check(Listen() && Server.Accept(ToClient));
    ReceiveFlight(Client, ReceiveFlight(Server, ReceiveFlight(Client, ToClient)));
    check(Server.IsOpen() && Client.IsOpen());
    Footprints.emplace_back(Server.GetSsl(), FBytesView(reinterpret_cast<const uint8*>(&Server), sizeof Server));
}

FTime FSealingTransport::Now() const
{
    if (std::this_thread::get_id() == GameThread)
    {
        ClockReadings.push_back(std::chrono::steady_clock::now());
    }
    return Inner->Now();
}

void FSealingTransport::Send(int32 Thread, FPeerId Peer, FBytesView Message)
{
    FLane& Lane = Lanes.at(Thread);
    check(Sealers.at(GetIndex(Peer))->Seal(Message, Lane.Records));
    Lane.Recipients.push_back(Peer);
    Lane.LastSentAt = std::chrono::steady_clock::now();
    Lane.FirstSentAt = std::min(Lane.FirstSentAt, Lane.LastSentAt);
}

std::span<const void* const> FSealingTransport::GetLinesToSend(FPeerId Peer) const
{
    return Footprints.at(GetIndex(Peer)).ToSeal;
}

FDuration FSealingTransport::GetSendTime() const
{
    const FTime First = std::ranges::min_element(Lanes, {}, &FLane::FirstSentAt)->FirstSentAt;
    const FTime Last = std::ranges::max_element(Lanes, {}, &FLane::LastSentAt)->LastSentAt;
    const auto AfterFirst = std::ranges::upper_bound(ClockReadings, First);
    const auto AfterLast = std::ranges::upper_bound(ClockReadings, Last);
    check(First <= Last && AfterFirst != ClockReadings.begin() && AfterLast != ClockReadings.end());
    return *AfterLast - AfterFirst[-1];
}

std::vector<size_t> FSealingTransport::Deliver()
{
    std::vector<size_t> Digests(Openers.size());
    FPlaintext Plaintext;
    FBytes Answer;
    for (FLane& Lane : Lanes)
    {
        FBytesView Records = Lane.Records;
        for (const FPeerId Peer : Lane.Recipients)
        {
            const size_t Index = GetIndex(Peer);
            const FRecord Record = FRecord::Take(Records).value();
            check(Openers[Index]->Receive(Record, Plaintext, Answer) == ERecordOutcome::Message);
            const FBytesView Message = Plaintext.GetView();
            Digests[Index] = absl::HashOf(Digests[Index], absl::MakeConstSpan(Message.data(), Message.size()));
            Inner->Send(0, Peer, Message);
        }
        Lane.Records.clear();
        Lane.Recipients.clear();
        Lane.FirstSentAt = FTime::max();
        Lane.LastSentAt = FTime::min();
    }
    Inner->Flush(0);
    ClockReadings.clear();
    return Digests;
}
}
