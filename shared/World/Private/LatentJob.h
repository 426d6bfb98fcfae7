#pragma once

#include "Agenda.h"

#include <Troupe/World/Latent.h>

namespace Troupe::Internal
{
/// Runs a latent action, with those that it awaits.
class FLatentJob final : public FJob
{
public:
    /// Runs it up to its first wait. `OutId` is set before that, so that the action can be ended from within.
    static FLatentHandle Start(const UObject& Owner, FLatent Action, FJobId* OutId = nullptr);

    FLatentJob(FAgenda& InAgenda, const UObject& InOwner, FLatent Action);

    void Cancel() { Agenda.End(GetId()); }

private:
    void Run() override;
    bool IsWaitOver();
    void Advance();
    /// Goes into the action that the current one awaits, or back to the one that awaits it.
    void Step();

    FLatent Root;
    /// The innermost of the actions that await each other.
    FLatentFrame Current;
    int32 Depth = 0;
    /// The world time at which a wait for a condition gives up.
    double Deadline = 0;
};
}
