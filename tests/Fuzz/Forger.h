#pragma once

#include <Troupe/Protocol/Messages.h>
#include <Troupe/Testing/TestSession.h>

#include <array>

/// Sits on one direction of a real session and does what a fuzzer's input says: injects raw bytes, forges packets and
/// stream messages that get past the verifier, and damages real messages on their way.
class FForger
{
public:
    using FInject = std::function<void(Troupe::FBytesView)>;

    FForger(Troupe::FBytesView InInput, FInject InInject) : Input(InInput), Inject(std::move(InInject)) {}

    bool IsDone() const { return Input.empty(); }
    /// Zero once the input has run out.
    uint8 TakeByte();
    /// Does one thing. Returns false if that is to let a tick pass.
    bool Act();
    /// The link's script.
    Troupe::FDelivery Intercept(Troupe::FBytesView Message);

private:
    /// Mostly small, and now and then anything.
    uint32 TakeNumber();
    Troupe::FBytesView TakeBytes();
    Troupe::FCall TakeCall();
    Troupe::FSpawn TakeSpawn();
    void ForgePacket();
    void ForgeStreamMessage();
    void Send(Troupe::FPacket Packet);

    Troupe::FBytesView Input;
    FInject Inject;
    Troupe::FMessageCodec Codec;

    /// Where the real traffic has got to, so that forgeries can follow on from it.
    uint32 Sequence = 0;
    uint32 Tick = 0;
    std::array<uint32, 2> NextChunks{};

    struct FDamage
    {
        uint8 MessagesToSkip = 0;
        uint32 Offset = 0;
        uint8 Bits = 0;
    };
    std::vector<FDamage> Damages;
};
