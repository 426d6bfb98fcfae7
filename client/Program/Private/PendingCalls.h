#pragma once

#include <Troupe/Client/Client.h>

#include <deque>

namespace Troupe
{
/// The Server RPCs that --call asks for. They are made in order, each once its target has a mirror.
class FPendingCalls
{
public:
    /// `Target.Function=[json, …]`, where the target is an actor's id or the class of an actor that the client owns.
    /// Throws FError for anything else.
    void Add(const std::string& Text);
    bool IsEmpty() const { return Calls.empty(); }

    /// Throws FUsageError if the target has no such RPC, or the arguments don't fit it.
    void CallWhatIsReady(FClient& Client);
    /// Throws FError if a call is still waiting.
    void CheckAllCalled() const;

private:
    struct FCall
    {
        std::string Target;
        std::string Function;
        FValue::FArray Arguments;
    };

    std::deque<FCall> Calls;
};
}
