#include "Recording.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Protocol/Manifest.h>
#include <Troupe/Protocol/Messages.h>

#include <Recording_generated.h>

#include <cerrno>
#include <cstring>
#include <fstream>

namespace Troupe
{
namespace
{
constexpr uint32 FormatVersion = 1;
constexpr size_t MaxFrameBytes = 64 << 20;
constexpr size_t HeaderBytes = 12;

class FRecorder final : public IClientTransport, private IClientTransport::IListener
{
public:
    FRecorder(std::unique_ptr<IClientTransport> InInner, const std::string& InFile)
        : Inner(std::move(InInner)), File(InFile), Stream(InFile, std::ios::binary), Start(Inner->Now())
    {
        CheckStream();
    }

    FTime Now() const override { return Inner->Now(); }
    void Open() override { Inner->Open(); }
    void Send(FBytesView Message) override { Inner->Send(Message); }
    void Close() override { Inner->Close(); }
    void Redirect(const std::string& Address, const std::string& Fingerprint) override
    {
        Inner->Redirect(Address, Fingerprint);
    }
    FTransportStats GetStats() const override { return Inner->GetStats(); }
    uint64 CountKernelDrops() const override { return Inner->CountKernelDrops(); }

    void Poll(IClientTransport::IListener& InListener) override
    {
        Listener = &InListener;
        Inner->Poll(*this);
        if (bHasMessage)
        {
            WriteFrame();
        }
    }

private:
    void OnOpened() override
    {
        Received.push_back(Wire::CreateReceived(Builder, true));
        Listener->OnOpened();
    }

    void OnMessage(FBytesView Message) override
    {
        // The schema says that a message is a Packet, so one that is not would spoil its frame.
        if (Codec.DecodePacket(Message) != nullptr)
        {
            Builder.ForceVectorAlignment(Message.size(), 1, 8);
            Received.push_back(
                Wire::CreateReceived(Builder, false, Builder.CreateVector(Message.data(), Message.size())));
            bHasMessage = true;
        }
        Listener->OnMessage(Message);
    }

    void OnClosed(std::string_view Reason, bool bFinal) override { Listener->OnClosed(Reason, bFinal); }

    void WriteFrame()
    {
        const bool bFirst = Stream.tellp() == 0;
        Wire::FinishSizePrefixedFrameBuffer(
            Builder, Wire::CreateFrame(Builder, bFirst ? FormatVersion : 0, bFirst ? ProtocolVersion : 0,
                                       (Now() - Start).count(), Builder.CreateVector(Received)));
        Stream.write(reinterpret_cast<const char*>(Builder.GetBufferPointer()), Builder.GetSize()).flush();
        Builder.Clear();
        Received.clear();
        bHasMessage = false;
        CheckStream();
    }

    void CheckStream() const
    {
        if (!Stream)
        {
            throw FError("cannot write the recording " + File + ": " + std::strerror(errno));
        }
    }

    std::unique_ptr<IClientTransport> Inner;
    std::string File;
    std::ofstream Stream;
    FTime Start;
    IClientTransport::IListener* Listener = nullptr;

    FMessageCodec Codec;
    flatbuffers::FlatBufferBuilder Builder;
    std::vector<flatbuffers::Offset<Wire::Received>> Received;
    bool bHasMessage = false;
};

class FReplayer final : public IClientTransport
{
public:
    explicit FReplayer(const std::string& InFile) : File(InFile), Stream(InFile, std::ios::binary)
    {
        if (!Stream)
        {
            throw FError("cannot read the recording " + File + ": " + std::strerror(errno));
        }
        const Wire::Frame& First = ReadFrame();
        if (First.format_version() != FormatVersion || First.protocol_version() == 0 ||
            First.protocol_version() > ProtocolVersion)
        {
            throw FError(File + " has format " + std::to_string(First.format_version()) + " and protocol " +
                         std::to_string(First.protocol_version()) + ", which this program cannot play");
        }
        Stream.seekg(0);
    }

    FTime Now() const override { return Time; }
    void Open() override {}
    void Send(FBytesView /*Message*/) override {}
    void Close() override {}
    FTransportStats GetStats() const override { return Stats; }

    void Poll(IListener& Listener) override
    {
        if (Stream.peek() == std::ifstream::traits_type::eof())
        {
            Listener.OnClosed("the recording has ended", true);
            return;
        }
        const Wire::Frame& Frame = ReadFrame();
        Time = std::max(Time, FTime(FDuration(std::min<uint64>(Frame.nanoseconds(), INT64_MAX / 4))));
        for (uint32 Index = 0; Frame.received() != nullptr && Index < Frame.received()->size(); ++Index)
        {
            const Wire::Received& Received = *Frame.received()->Get(Index);
            if (Received.opened())
            {
                Listener.OnOpened();
            }
            if (const auto* Message = Received.message())
            {
                Stats.BytesReceived += Message->size();
                Listener.OnMessage(FBytes(Message->data(), Message->data() + Message->size()));
            }
        }
    }

private:
    const Wire::Frame& ReadFrame()
    {
        const std::streamoff Offset = Stream.tellg();
        Bytes.assign(HeaderBytes, 0);
        Stream.read(reinterpret_cast<char*>(Bytes.data()), HeaderBytes);
        const size_t Size = sizeof(uint32) + flatbuffers::GetPrefixedSize(Bytes.data());
        if (Stream && Size >= HeaderBytes && Size <= MaxFrameBytes)
        {
            Bytes.resize(Size);
            Stream.read(reinterpret_cast<char*>(Bytes.data() + HeaderBytes),
                        static_cast<std::streamsize>(Size - HeaderBytes));
        }
        flatbuffers::Verifier Verifier(Bytes.data(), Bytes.size());
        if (!Stream || !Wire::VerifySizePrefixedFrameBuffer(Verifier))
        {
            const bool bRecording = Offset != 0 || Wire::FrameBufferHasIdentifier(Bytes.data() + sizeof(uint32));
            throw FError(File + (bRecording ? " is damaged or cut short at byte " + std::to_string(Offset)
                                            : " is no recording"));
        }
        return *Wire::GetSizePrefixedFrame(Bytes.data());
    }

    std::string File;
    std::ifstream Stream;
    FBytes Bytes;
    FTime Time;
    FTransportStats Stats;
};
}

std::unique_ptr<IClientTransport> Record(std::unique_ptr<IClientTransport> Transport, const std::string& File)
{
    return std::make_unique<FRecorder>(std::move(Transport), File);
}

std::unique_ptr<IClientTransport> Replay(const std::string& File)
{
    return std::make_unique<FReplayer>(File);
}
}
