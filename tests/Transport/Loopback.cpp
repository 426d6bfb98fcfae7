#include "Loopback.h"

#include "Udp/ReceiveBatch.h"

#include <fstream>
#include <thread>

namespace Troupe
{
namespace
{
void SendTo(const FSocket& Socket, const FEndpoint& To, FBytesView Datagram)
{
    EXPECT_GE(sendto(Socket.GetHandle(), Datagram.data(), Datagram.size(), 0, To.GetNative(), To.GetNativeSize()), 0);
}

void Drain(const FSocket& Socket, const std::function<void(const FEndpoint&, FBytes)>& Handler)
{
    TReceiveBatch<1> Batch;
    for (std::error_code Error; Batch.Receive(Socket, Error) > 0;)
    {
        Handler(Batch.GetSender(0), {Batch.GetDatagram(0).begin(), Batch.GetDatagram(0).end()});
    }
}
}

FScratchDirectory::FScratchDirectory()
{
    std::string Pattern = std::filesystem::temp_directory_path() / "troupe-transport-XXXXXX";
    if (!mkdtemp(Pattern.data()))
    {
        throw std::runtime_error("cannot make " + Pattern);
    }
    Root = Pattern;
}

FScratchDirectory::~FScratchDirectory()
{
    std::filesystem::remove_all(Root);
}

std::string FScratchDirectory::Read(std::string_view Name) const
{
    std::ostringstream Text;
    Text << std::ifstream(Root / Name, std::ios::binary).rdbuf();
    return Text.str();
}

std::string FScratchDirectory::Write(std::string_view Name, std::string_view Text) const
{
    std::ofstream(Root / Name, std::ios::binary) << Text;
    return Root / Name;
}

std::string FScratchDirectory::RunOpenSsl(const std::string& Arguments) const
{
    const std::string Command = "cd '" + Root.string() + "' && openssl " + Arguments + " </dev/null >output 2>&1";
    EXPECT_EQ(std::system(Command.c_str()), 0) << Command << "\n" << Read("output");
    return Read("output");
}

FRelay::FRelay(const std::string& ServerAddress, const std::string& From)
    : Front(FSocket::Bind({"127.0.0.1", 0})), Back(FSocket::Bind({From, 0})),
      Server(Resolve(FHostAndPort::Parse(ServerAddress)).front())
{
}

void FRelay::Poll()
{
    Drain(Front,
          [this](const FEndpoint& Sender, FBytes Datagram)
          {
              Client = Sender;
              if (!ToServer || ToServer(Datagram))
              {
                  SendToServer(Datagram);
              }
          });
    Drain(Back,
          [this](const FEndpoint&, FBytes Datagram)
          {
              if (!ToClient || ToClient(Datagram))
              {
                  SendToClient(Datagram);
              }
          });
}

void FRelay::SendToServer(FBytesView Datagram) const
{
    SendTo(Back, Server, Datagram);
}

void FRelay::SendToClient(FBytesView Datagram) const
{
    SendTo(Front, Client, Datagram);
}

FRecordedServer& FLoopbackTest::Listen(FUdpServerSettings Settings)
{
    if (Settings.Listen.empty())
    {
        Settings.Listen = "127.0.0.1:0";
    }
    Server.reset();
    return Server.emplace(ListenUdp(Settings));
}

FRecordedClient& FLoopbackTest::Connect(FUdpClientSettings Settings)
{
    if (Settings.Connect.empty())
    {
        Settings.Connect = Server->Transport->GetAddress();
    }
    FRecordedClient& Client = Clients.emplace_back(ConnectUdp(Settings));
    Client.Transport->Open();
    return Client;
}

FRecordedClient& FLoopbackTest::Join(FUdpClientSettings Settings)
{
    const size_t OpenedBefore = Server->Opened.size();
    FRecordedClient& Client = Connect(std::move(Settings));
    Await([&] { return (Client.Opens > 0 && Server->Opened.size() > OpenedBefore) || !Client.Closes.empty(); });
    if (!Client.Closes.empty())
    {
        throw std::runtime_error(Client.Closes.front());
    }
    return Client;
}

FRelay& FLoopbackTest::AddRelay(const std::string& From)
{
    return Relays.emplace_back(Server->Transport->GetAddress(), From);
}

void FLoopbackTest::Await(const std::function<bool()>& Condition)
{
    const auto Deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (!Condition())
    {
        if (std::chrono::steady_clock::now() > Deadline)
        {
            throw std::runtime_error("the awaited condition never held");
        }
        std::this_thread::sleep_for(std::chrono::microseconds(200));
        for (FRelay& Relay : Relays)
        {
            Relay.Poll();
        }
        if (Server)
        {
            Server->Poll();
        }
        for (FRecordedClient& Client : Clients)
        {
            Client.Poll();
        }
    }
}

void FLoopbackTest::AwaitExchange(FRecordedClient& Client)
{
    const FPeerId Peer = Server->Opened.back();
    const std::string Text = "exchange " + std::to_string(++Exchanges);
    const auto HasArrived = [&](const FTexts& Texts) { return !Texts.empty() && Texts.back() == Text; };
    Client.Say(Text);
    Server->Say(Peer, Text);
    Await([&] { return HasArrived(Server->Messages[Peer]) && HasArrived(Client.Messages); });
}

std::string FLoopbackTest::GetAddressAt(const std::string& Host) const
{
    return FHostAndPort{Host, FHostAndPort::Parse(Server->Transport->GetAddress()).Port}.ToString();
}
}
