#pragma once

#include <Troupe/Core/String.h>

#include <atomic>
#include <source_location>

// All of these are evaluated in every build.

namespace Troupe::Internal
{
[[noreturn]] void FailCheck(const FString& What, std::source_location Place = std::source_location::current());
/// Returns false.
bool FailEnsure(const FString& What, std::source_location Place = std::source_location::current());
}

/// Throws Troupe::FError, with the file and line, unless the condition holds. It is no macro, because many libraries
/// have a function of this name.
template <typename T>
void check(const T& Condition, std::source_location Place = std::source_location::current())
{
    if (!Condition) [[unlikely]]
    {
        Troupe::Internal::FailCheck({}, Place);
    }
}

#define checkf(Condition, ...) ((Condition) ? void() : ::Troupe::Internal::FailCheck(FString::Printf(__VA_ARGS__)))
#define checkNoEntry() ::Troupe::Internal::FailCheck("this should not be reached")

/// Gives the condition, and logs an error the first time that it fails at this place.
#define ensure(Condition) ensureMsgf(Condition, "%s", #Condition)
#define ensureMsgf(Condition, ...)                                                                                     \
    (static_cast<bool>(Condition) ||                                                                                   \
     (TROUPE_IS_FIRST_TIME() && ::Troupe::Internal::FailEnsure(FString::Printf(__VA_ARGS__))))
#define ensureAlways(Condition) (static_cast<bool>(Condition) || ::Troupe::Internal::FailEnsure(#Condition))

#define TROUPE_IS_FIRST_TIME()                                                                                         \
    []                                                                                                                 \
    {                                                                                                                  \
        static std::atomic<bool> bHasRun;                                                                              \
        return !bHasRun.exchange(true);                                                                                \
    }()
