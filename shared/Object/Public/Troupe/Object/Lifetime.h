#pragma once

#include <Troupe/Core/Name.h>

/// Which connections a replicated property goes to, among those that its actor is relevant to.
enum ELifetimeCondition : uint8
{
    COND_None,
    /// With the spawn, and never again.
    COND_InitialOnly,
    COND_OwnerOnly,
    COND_SkipOwner,
    /// To all but the player whose controller or pawn the actor is.
    COND_SimulatedOnly,
    COND_AutonomousOnly,
    COND_InitialOrOwner,
    COND_Never,
};

enum ELifetimeRepNotifyCondition : uint8
{
    REPNOTIFY_OnChanged,
    /// Also when the client had already written the same value itself.
    REPNOTIFY_Always,
};

struct FDoRepLifetimeParams
{
    ELifetimeCondition Condition = COND_None;
    ELifetimeRepNotifyCondition RepNotifyCondition = REPNOTIFY_OnChanged;
    /// Has no effect: Troupe finds every change by itself.
    bool bIsPushBased = false;
};

/// One line of GetLifetimeReplicatedProps, as the DOREPLIFETIME macros write it.
struct FLifetimeProperty
{
    FName Name;
    FDoRepLifetimeParams Params;
};

// NOLINTBEGIN(bugprone-macro-parentheses): a class and a member cannot be named in parentheses.
#define DOREPLIFETIME_WITH_PARAMS(Class, Property, Params)                                                             \
    (static_cast<void>(static_cast<decltype(Class::Property)*>(nullptr)),                                              \
     static_cast<void>(OutLifetimeProps.Add(FLifetimeProperty{#Property, Params})))
// NOLINTEND(bugprone-macro-parentheses)
#define DOREPLIFETIME_WITH_PARAMS_FAST(Class, Property, Params) DOREPLIFETIME_WITH_PARAMS(Class, Property, Params)
#define DOREPLIFETIME_CONDITION_NOTIFY(Class, Property, Condition, Notify)                                             \
    DOREPLIFETIME_WITH_PARAMS(Class, Property, (FDoRepLifetimeParams{Condition, Notify}))
#define DOREPLIFETIME_CONDITION(Class, Property, Condition)                                                            \
    DOREPLIFETIME_CONDITION_NOTIFY(Class, Property, Condition, REPNOTIFY_OnChanged)
#define DOREPLIFETIME(Class, Property) DOREPLIFETIME_CONDITION(Class, Property, COND_None)
