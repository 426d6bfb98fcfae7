#pragma once

#include <Troupe/Transport/Transport.h>

#include <atomic>
#include <memory>
#include <mutex>

// All that passes between the tick and the thread of the WebSockets.

namespace Troupe
{
/// What both threads know of an open session.
struct FWebPeer
{
    FWebPeer(FPeerId InId, std::string InAddress) : Id(InId), Address(std::move(InAddress)) {}

    const FPeerId Id;
    const std::string Address;
    /// Messages that Send has taken, and the kernel has not yet sent.
    std::atomic<size_t> Unsent = 0;
    /// Messages that have arrived, and wait for Poll.
    std::atomic<size_t> Unread = 0;
};

enum class ELetter : uint8
{
    Opened,
    Message,
    Closed,
};

/// Events in order, with copies of their messages. It keeps its memory when it is cleared.
class FMailbag
{
public:
    void Push(ELetter Kind, std::shared_ptr<FWebPeer> Peer, FBytesView Message = {})
    {
        Bytes.resize((Bytes.size() + Alignment - 1) / Alignment * Alignment);
        Letters.push_back({Kind, std::move(Peer), Bytes.size(), Message.size()});
        Bytes.insert(Bytes.end(), Message.begin(), Message.end());
    }

    /// Calls `Visit(ELetter, const std::shared_ptr<FWebPeer>&, FBytesView)` for each, oldest first.
    template <class F>
    void ForEach(F&& Visit) const
    {
        for (const FLetter& Letter : Letters)
        {
            Visit(Letter.Kind, Letter.Peer, FBytesView(Bytes).subspan(Letter.Offset, Letter.Size));
        }
    }

    void Clear()
    {
        Letters.clear();
        Bytes.clear();
    }

    bool IsEmpty() const { return Letters.empty(); }

private:
    static constexpr size_t Alignment = 8;

    struct FLetter
    {
        ELetter Kind;
        std::shared_ptr<FWebPeer> Peer;
        size_t Offset;
        size_t Size;
    };

    std::vector<FLetter> Letters;
    FBytes Bytes;
};

/// What waits for the tick's next Poll. Any thread may use it.
class FWebInbox
{
public:
    void Post(ELetter Kind, std::shared_ptr<FWebPeer> Peer, FBytesView Message = {})
    {
        const std::scoped_lock Lock(Mutex);
        Mail.Push(Kind, std::move(Peer), Message);
        Newcomers += Kind == ELetter::Opened ? 1 : 0;
    }

    /// Replaces what `Out` holds.
    void Take(FMailbag& Out)
    {
        Out.Clear();
        const std::scoped_lock Lock(Mutex);
        std::swap(Mail, Out);
        Newcomers = 0;
    }

    /// Sessions that the tick has yet to hear of.
    size_t CountNewcomers() const { return Newcomers; }

private:
    std::mutex Mutex;
    FMailbag Mail;
    std::atomic<size_t> Newcomers = 0;
};
}
