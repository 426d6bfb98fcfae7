#include "PendingCalls.h"

#include <Troupe/Internal/CommandLine.h>

#include <absl/strings/numbers.h>

namespace Troupe
{
namespace
{
std::optional<FActorId> ParseId(const std::string& Text)
{
    uint64 Id = 0;
    return absl::SimpleAtoi(Text, &Id) ? std::optional(FActorId{Id}) : std::nullopt;
}

bool IsOwned(const FClient& Client, const FMirror* Mirror)
{
    // Mirrors show different ticks, so their owners may form a ring even though the server's never do.
    for (int32 Steps = Client.GetNumMirrors(); Mirror != nullptr && Steps > 0; --Steps)
    {
        if (Mirror->GetId() == Client.GetControllerId())
        {
            return true;
        }
        const FValue Owner = Mirror->ToValue()["owner"];
        Mirror = Owner.IsNull() ? nullptr : Client.FindMirror(ParseId(Owner.AsString()).value_or(FActorId{}));
    }
    return false;
}

const FMirror* FindTarget(const FClient& Client, const std::string& Target)
{
    if (const std::optional<FActorId> Id = ParseId(Target))
    {
        return Client.FindMirror(*Id);
    }
    const FMirror* Oldest = nullptr;
    for (const FMirror* Mirror : Client.GetMirrors())
    {
        if ((Oldest == nullptr || Mirror->GetId() < Oldest->GetId()) &&
            (Mirror->IsA(Target) || Mirror->IsA("A" + Target)) && IsOwned(Client, Mirror))
        {
            Oldest = Mirror;
        }
    }
    return Oldest;
}
}

void FPendingCalls::Add(const std::string& Text)
{
    const size_t Equals = Text.find('=');
    const std::string Name = Text.substr(0, Equals);
    const size_t Dot = Name.find('.');
    if (Dot == std::string::npos || Dot == 0 || Name.ends_with('.'))
    {
        throw FError("'" + Text + "' is not Target.Function=[ARGUMENTS]");
    }
    const FValue Arguments = FValue::FromJson(Equals == std::string::npos ? "[]" : Text.substr(Equals + 1));
    Calls.push_back({Name.substr(0, Dot), Name.substr(Dot + 1), Arguments.AsArray()});
}

void FPendingCalls::CallWhatIsReady(FClient& Client)
{
    try
    {
        while (!Calls.empty() && Client.GetState() == EClientState::Joined)
        {
            const FCall& Call = Calls.front();
            const FMirror* Target = FindTarget(Client, Call.Target);
            if (Target == nullptr || !Client.Call(Target->GetId(), Call.Function, Call.Arguments))
            {
                return;
            }
            Calls.pop_front();
        }
    }
    catch (const FError& Error)
    {
        throw FUsageError(std::string("--call: ") + Error.what());
    }
}

void FPendingCalls::CheckAllCalled() const
{
    if (!Calls.empty())
    {
        const FCall& Call = Calls.front();
        throw FError(Call.Function + " was never called: the client " +
                     (ParseId(Call.Target) ? "saw no actor " : "owned no ") + Call.Target);
    }
}
}
