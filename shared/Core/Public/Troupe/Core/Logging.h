#pragma once

#include <Troupe/Core/String.h>

#include <atomic>

namespace ELogVerbosity
{
enum Type : uint8
{
    NoLogging,
    /// Throws Troupe::FError, whatever the category's verbosity.
    Fatal,
    Error,
    Warning,
    Display,
    Log,
    Verbose,
    VeryVerbose,
    All = VeryVerbose,
};
}

namespace Troupe::Internal
{
class FLogCategory
{
public:
    constexpr FLogCategory(const char* InName, ELogVerbosity::Type Default, ELogVerbosity::Type InMost)
        : Name(InName), Verbosity(Default), Most(InMost)
    {
    }

    ELogVerbosity::Type GetVerbosity() const { return Verbosity; }
    void SetVerbosity(ELogVerbosity::Type InVerbosity) { Verbosity = InVerbosity; }
    bool IsSuppressed(ELogVerbosity::Type Line) const;
    void Write(ELogVerbosity::Type Line, const FString& Message) const;

private:
    const char* Name;
    std::atomic<ELogVerbosity::Type> Verbosity;
    ELogVerbosity::Type Most;
};
}

/// For a header. A line that is more verbose than `Default` is dropped until UE_SET_LOG_VERBOSITY allows it, and one
/// that is more verbose than `Most` always.
#define DECLARE_LOG_CATEGORY_EXTERN(Category, Default, Most)                                                           \
    inline constinit ::Troupe::Internal::FLogCategory Category(#Category, ELogVerbosity::Default, ELogVerbosity::Most)
/// The declaration has defined it already.
#define DEFINE_LOG_CATEGORY(Category) static_assert(sizeof(Category) != 0)
#define DEFINE_LOG_CATEGORY_STATIC(Category, Default, Most) static DECLARE_LOG_CATEGORY_EXTERN(Category, Default, Most)

#define UE_SET_LOG_VERBOSITY(Category, Verbosity) (Category).SetVerbosity(ELogVerbosity::Verbosity)

/// Writes one line, from any thread. The arguments are FString::Printf's, and are not evaluated if it is dropped.
#define UE_LOG(Category, Verbosity, ...) UE_CLOG(true, Category, Verbosity, __VA_ARGS__)
#define UE_CLOG(Condition, Category, Verbosity, ...)                                                                   \
    (!(Category).IsSuppressed(ELogVerbosity::Verbosity) && (Condition)                                                 \
         ? (Category).Write(ELogVerbosity::Verbosity, FString::Printf(__VA_ARGS__))                                    \
         : void())

DECLARE_LOG_CATEGORY_EXTERN(LogTemp, Log, All);
