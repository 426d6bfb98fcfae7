#pragma once

#include <span>
#include <string_view>

namespace Troupe::HeaderTool
{
enum class ESpecifierKind
{
    /// Takes no value, and becomes the flag of the same name.
    Flag,
    /// Takes no value, and is no flag.
    Switch,
    /// Needs a value.
    Setting,
    /// Means nothing to a server, and is kept as metadata, with or without a value.
    Note,
    /// `meta=(Key=Value, ...)`.
    NoteList,
    /// Changes behaviour in Unreal, so ignoring it would mislead.
    Unsupported,
};

struct FSpecifierRule
{
    std::string_view Name;
    ESpecifierKind Kind;

    /// Specifiers of one group contradict each other.
    std::string_view Group;
};

/// The specifiers of a marker such as UCLASS.
std::span<const FSpecifierRule> SpecifiersOf(std::string_view Marker);

/// The values of `Condition=`, without `COND_`.
std::span<const std::string_view> ReplicationConditions();
}
