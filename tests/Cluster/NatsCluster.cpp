#include "NatsCluster.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

namespace Troupe::Testing
{
namespace
{
bool IsFree(int Type, int Port)
{
    const sockaddr_in Address{AF_INET, htons(static_cast<uint16>(Port)), {htonl(INADDR_LOOPBACK)}};
    const int Socket = socket(AF_INET, Type, 0);
    const bool bFree = bind(Socket, reinterpret_cast<const sockaddr*>(&Address), sizeof Address) == 0;
    close(Socket);
    return bFree;
}
}

std::string PickPort()
{
    // Tests that run side by side each have a range of their own.
    static int Next = 20'000 + getpid() % 300 * 40;
    while (++Next, !IsFree(SOCK_STREAM, Next) || !IsFree(SOCK_DGRAM, Next))
    {
    }
    return std::to_string(Next);
}

FNatsCluster::FNatsCluster(size_t Count, FArguments InFlags) : Flags(std::move(InFlags)), Nodes(Count)
{
    for (size_t Index = 0; Index < Count; ++Index)
    {
        Start(Index);
    }
}

void FNatsCluster::Start(size_t Index)
{
    FNode& Node = Nodes.at(Index);
    FArguments Arguments = Flags;
    Arguments.insert(Arguments.end(), {"--jetstream", "--store_dir", "nats-" + Node.Port, "--addr", "127.0.0.1",
                                       "--port", Node.Port, "--name", "n" + Node.Port});
    if (Nodes.size() > 1)
    {
        std::string Routes;
        std::ranges::for_each(Nodes, [&](const FNode& Each) { Routes += ",nats://127.0.0.1:" + Each.RoutePort; });
        Arguments.insert(Arguments.end(), {"--cluster_name", "test", "--cluster", "nats://127.0.0.1:" + Node.RoutePort,
                                           "--routes", Routes.substr(1)});
    }
    Node.Process.emplace("nats-server", Arguments).WaitFor("Server is ready");
}

std::string FNatsCluster::GetUrl(const std::string& Start) const
{
    std::string Urls;
    std::ranges::for_each(Nodes, [&](const FNode& Node) { Urls += ',' + Start + "127.0.0.1:" + Node.Port; });
    return Urls.substr(1);
}
}
