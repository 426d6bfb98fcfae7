#pragma once

#include <Troupe/Cluster/Cluster.h>
#include <Troupe/Object/WeakObjectPtr.h>
#include <Troupe/Server/ServerStats.h>

#include <list>

namespace Troupe
{
/// Takes published structs to their subscribers. Without a cluster, that is only those of this world.
class FPostOffice
{
public:
    FPostOffice(FCluster* InCluster, std::string InZone, FServerStats& InStats)
        : Cluster(InCluster), Zone(std::move(InZone)), Stats(InStats)
    {
    }

    void Publish(const Internal::FType& Type, const void* Value, const std::string& To);
    void Subscribe(const Internal::FType& Type, UObject& Listener, std::function<void(const void*)> Function);
    /// Runs game code.
    void Deliver();

private:
    struct FSubscriber
    {
        const Internal::FType* Type = nullptr;
        TWeakObjectPtr<UObject> Listener;
        std::function<void(const void*)> Function;
    };

    void Deliver(const FLetter& Letter);

    FCluster* Cluster;
    const std::string Zone;
    FServerStats& Stats;
    /// A list, since a subscriber may subscribe.
    std::list<FSubscriber> Subscribers;
    size_t TidyAtCount = 0;
    std::vector<FLetter> Local;
};
}
