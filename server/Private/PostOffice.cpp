#include "PostOffice.h"

#include "StructJson.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/WorldAccess.h>

#include <ranges>

namespace Troupe
{
void FPostOffice::Publish(const Internal::FType& Type, const void* Value, const std::string& To)
{
    To.empty() ? void() : CheckClusterName("a zone's name", To);
    const FLetter Letter{*Type.Struct->GetName(), ToMessageJson(Type, Value).ToJson()};
    if (Letter.Json.size() > FCluster::MaxLetterBytes)
    {
        throw FError("a message has at most " + std::to_string(FCluster::MaxLetterBytes) + " bytes as JSON, and this " +
                     Letter.Struct + " has " + std::to_string(Letter.Json.size()));
    }
    ++Stats.ZoneMessagesPublished;
    To.empty() || To == Zone ? Local.push_back(Letter) : void();
    Cluster != nullptr ? Cluster->Post(To, Letter) : void();
}

void FPostOffice::Subscribe(const Internal::FType& Type, UObject& Listener, std::function<void(const void*)> Function)
{
    Subscribers.push_back({&Type, &Listener, std::move(Function)});
}

void FPostOffice::Deliver()
{
    if (Subscribers.size() > TidyAtCount)
    {
        std::erase_if(Subscribers, [](const FSubscriber& Each) { return !Each.Listener.IsValid(); });
        TidyAtCount = 2 * Subscribers.size();
    }
    std::ranges::for_each(std::exchange(Local, {}), [this](const FLetter& Letter) { Deliver(Letter); });
    for (const FLetter& Letter : Cluster != nullptr ? Cluster->TakeLetters() : std::vector<FLetter>())
    {
        ++Stats.ZoneMessagesReceived;
        Deliver(Letter);
    }
}

void FPostOffice::Deliver(const FLetter& Letter)
{
    const auto IsForIt = [&](const FSubscriber& Each) { return Each.Type->Struct->GetName().View() == Letter.Struct; };
    const auto First = std::ranges::find_if(Subscribers, IsForIt);
    if (First == Subscribers.end())
    {
        return;
    }
    const Internal::FTypedValue Value(*First->Type);
    try
    {
        FromMessageJson(FValue::FromJson(Letter.Json), *First->Type, Value.Get());
    }
    catch (const FError& Error)
    {
        // The first may be a build that does not fit, and the rest would flood the log.
        Log(Stats.ZoneMessagesDropped++ == 0 ? ELogLevel::Warning : ELogLevel::Debug,
            "dropped an " + Letter.Struct + " that cannot be read: " + Error.what());
        return;
    }
    for (const FSubscriber& Each : std::views::counted(Subscribers.begin(), std::ssize(Subscribers)))
    {
        if (UObject* Listener = Each.Listener.Get(); Listener != nullptr && Each.Type == First->Type)
        {
            Internal::RunGameCode(*Listener, "a subscription", [&] { Each.Function(Value.Get()); });
        }
    }
}
}
