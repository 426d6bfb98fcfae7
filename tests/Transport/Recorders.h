#pragma once

#include <Troupe/Core/Error.h>
#include <Troupe/Transport/Transport.h>

#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <memory>
#include <optional>

namespace Troupe
{
using FTexts = std::vector<std::string>;

inline FBytesView AsBytes(std::string_view Text)
{
    return {reinterpret_cast<const uint8*>(Text.data()), Text.size()};
}

inline std::string AsText(FBytesView Message)
{
    EXPECT_EQ(reinterpret_cast<uintptr_t>(Message.data()) % 8, 0U) << "a message is not aligned";
    return {Message.begin(), Message.end()};
}

inline testing::AssertionResult Mentions(std::string_view Text, std::string_view Part)
{
    return testing::AssertionResult(Text.find(Part) != std::string_view::npos) << Text;
}

/// Whether the action throws an FError of one line that holds `Part`.
inline testing::AssertionResult FailsWith(std::string_view Part, const std::function<void()>& Action)
{
    try
    {
        Action();
    }
    catch (const FError& Error)
    {
        const std::string_view Text = Error.what();
        return Mentions(Text, "\n") ? testing::AssertionFailure() << "several lines: " << Text : Mentions(Text, Part);
    }
    return testing::AssertionFailure() << "nothing was thrown";
}

/// A server transport and all that it has reported.
struct FRecordedServer : IServerTransport::IListener
{
    explicit FRecordedServer(std::unique_ptr<IServerTransport> InTransport) : Transport(std::move(InTransport)) {}

    void OnOpened(FPeerId Peer, std::string_view Address) override
    {
        Opened.push_back(Peer);
        Addresses.emplace_back(Address);
    }

    void OnMessage(FPeerId Peer, FBytesView Message) override
    {
        Messages[Peer].push_back(AsText(Message));
        if (AfterMessage)
        {
            AfterMessage(Peer, Message);
        }
    }

    void OnClosed(FPeerId Peer) override { Closed.push_back(Peer); }

    void Poll() { Transport->Poll(*this); }

    void Say(FPeerId Peer, std::string_view Text) const
    {
        Transport->Send(0, Peer, AsBytes(Text));
        Transport->Flush(0);
    }

    std::unique_ptr<IServerTransport> Transport;
    std::function<void(FPeerId, FBytesView)> AfterMessage;
    std::vector<FPeerId> Opened;
    std::vector<FPeerId> Closed;
    FTexts Addresses;
    std::map<FPeerId, FTexts> Messages;
};

/// A client transport and all that it has reported.
struct FRecordedClient : IClientTransport::IListener
{
    explicit FRecordedClient(std::unique_ptr<IClientTransport> InTransport) : Transport(std::move(InTransport)) {}

    void OnOpened() override { Opens += 1; }

    void OnMessage(FBytesView Message) override
    {
        Messages.push_back(AsText(Message));
        if (AfterMessage)
        {
            AfterMessage();
        }
    }

    void OnClosed(std::string_view Reason, bool bInFinal) override
    {
        Closes.emplace_back(Reason);
        bFinal = bInFinal;
    }

    void Poll() { Transport->Poll(*this); }
    void Say(std::string_view Text) const { Transport->Send(AsBytes(Text)); }

    std::unique_ptr<IClientTransport> Transport;
    std::function<void()> AfterMessage;
    int32 Opens = 0;
    FTexts Messages;
    FTexts Closes;
    bool bFinal = false;
};
}
