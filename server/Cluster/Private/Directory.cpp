#include "Directory.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Core/Value.h>

#include <ranges>

namespace Troupe::Cluster
{
namespace
{
/// Some renewals in a row, one of which may have to time out.
constexpr FDuration EntryFreshness = std::chrono::seconds(3);

FTime ReadClock()
{
    return std::chrono::steady_clock::now();
}

int32 ReadCount(const FValue& Value, int32 Least)
{
    return static_cast<int32>(std::clamp<int64>(Value.AsInt64(), Least, INT32_MAX / 2));
}
}

std::string EncodeEntry(const FServerEntry& Entry)
{
    return FValue::Object({{"id", Entry.Id},
                           {"lease", Entry.Lease},
                           {"zone", Entry.Zone},
                           {"address", Entry.Way.Address},
                           {"fingerprint", Entry.Way.Fingerprint},
                           {"ws", Entry.Way.WebSocketUrl},
                           {"players", Entry.Players},
                           {"capacity", Entry.Capacity},
                           {"draining", Entry.bDraining},
                           {"stopped", Entry.bStopped}})
        .ToJson();
}

std::optional<FServerEntry> DecodeEntry(std::string_view Json)
{
    try
    {
        const FValue Value = FValue::FromJson(Json);
        const auto Text = [&](const char* Name) { return Value[Name].AsString(); };
        const FServerReferral Way{Text("address"), Text("fingerprint"), Text("ws")};
        return FServerEntry{Text("id"),
                            Text("lease"),
                            Text("zone"),
                            Way,
                            ReadCount(Value["players"], 0),
                            ReadCount(Value["capacity"], 1),
                            Value["draining"].AsBool(),
                            Value["stopped"].AsBool()};
    }
    catch (const FError&)
    {
        return std::nullopt;
    }
}

void FDirectory::Note(FServerEntry Entry)
{
    const FTime Now = ReadClock();
    const std::scoped_lock Lock(Mutex);
    if (!ById.contains(Entry.Id))
    {
        std::erase_if(ById, [&](const auto& Each) { return Each.second.Until < Now; });
    }
    FHeard& Heard = ById[Entry.Id];
    Heard.Until = Entry.bStopped ? FTime() : Now + EntryFreshness;
    Heard.Entry = std::move(Entry);
}

void FDirectory::Forget(const std::string& Id)
{
    const std::scoped_lock Lock(Mutex);
    ById.erase(Id);
}

void FDirectory::NoteSent(const std::string& Id)
{
    const std::scoped_lock Lock(Mutex);
    ++ById[Id].Entry.Players;
}

void FDirectory::NoteFull(const std::string& Id)
{
    const std::scoped_lock Lock(Mutex);
    ById[Id].Entry.Players = ById[Id].Entry.Capacity;
}

std::optional<FServerEntry> FDirectory::FindByLease(const std::string& Lease) const
{
    const FTime Now = ReadClock();
    const std::scoped_lock Lock(Mutex);
    const auto Found = std::ranges::find_if(ById, [&](const auto& Each)
                                            { return Each.second.Entry.Lease == Lease && Now < Each.second.Until; });
    return Found != ById.end() ? std::optional(Found->second.Entry) : std::nullopt;
}

FDirectory::FChoice FDirectory::Choose(const std::string& Zone, bool bBrowser) const
{
    const FTime Now = ReadClock();
    const std::scoped_lock Lock(Mutex);
    const FServerEntry* Best = nullptr;
    for (const auto& [Entry, Until] : ById | std::views::values)
    {
        const bool bFits =
            Now < Until && Entry.Zone == Zone && !Entry.bDraining && (!bBrowser || !Entry.Way.WebSocketUrl.empty());
        Best = bFits && (Best == nullptr || GetLoad(Entry) < GetLoad(*Best)) ? &Entry : Best;
    }
    return Best != nullptr && GetLoad(*Best) < 1 ? FChoice{*Best} : FChoice{.bFull = Best != nullptr};
}
}
