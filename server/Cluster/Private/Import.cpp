#include <Troupe/Cluster/Cluster.h>

#include "PlayerBucket.h"

#include <Troupe/Saves/Saves.h>

namespace Troupe
{
size_t ImportPlayers(const FClusterSettings& Settings, const std::string& Directory)
{
    using namespace Cluster;
    CheckClusterName("a cluster's name (--cluster-name)", Settings.Name);
    CheckClusterName("a zone's name (--zone)", Settings.Zone);
    const FNats Nats(Settings);
    Nats.OpenBucket(GetPlayersBucket(Settings), {FPlayerBucket::History, {}, Settings.Replicas});
    const FPlayerBucket Players(Nats, GetPlayersBucket(Settings));
    size_t Count = 0;
    const auto Import = [&](const FSaveRow& Row)
    {
        if (Row.Document->size() > Players.GetMaxDocumentBytes())
        {
            throw FError(Row.Key + " is past the max_payload of NATS");
        }
        const FPlayerRecord Record{.Zone = Settings.Zone, .SavedAt = Row.SavedAt, .Document = Row.Document};
        Count += Players.Read(Row.Key).Revision == 0 && Players.Replace(Row.Key, Record) ? 1 : 0;
    };
    FSaves::ReadPlayers(Directory, Import);
    return Count;
}
}
