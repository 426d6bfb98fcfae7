#pragma once

#include "../Programs/Process.h"

#include <deque>

namespace Troupe::Testing
{
/// A loopback port that is free for both TCP and UDP, and below those that the system hands out meanwhile.
std::string PickPort();

/// NATS servers with JetStream, which keep their ports and their data when they are killed.
class FNatsCluster
{
public:
    explicit FNatsCluster(size_t Count = 1, FArguments InFlags = {});

    void Kill(size_t Index = 0) { Nodes.at(Index).Process.reset(); }
    void Start(size_t Index = 0);
    /// Of all, between commas.
    std::string GetUrl(const std::string& Start = "nats://") const;

private:
    struct FNode
    {
        std::string Port = PickPort();
        std::string RoutePort = PickPort();
        std::optional<FProcess> Process;
    };

    FArguments Flags;
    std::deque<FNode> Nodes;
};
}
