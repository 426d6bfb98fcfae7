#pragma once

#include <Troupe/Levels/Editing.h>

#include <optional>

namespace Troupe::Editor
{
/// Turns values of reflected types into what FEditReader reads.
struct FValueWriter
{
    /// Nothing if it has more than `MaxParts`, or is nested deeper than JSON may be.
    std::optional<FValue> Write(const Internal::FType& Type, const void* Value) const;
    std::optional<FValue> Write(const FProperty& Property, const void* Owner) const;

    /// Is not asked about null, or an object that has been destroyed.
    std::function<std::string(const UObject& Object)> NameObject;
    /// Of a struct's members, it writes those with at least this access in this scope.
    EEditAccess MinAccess = EEditAccess::Hidden;
    EEditScope Scope = EEditScope::Instance;
    /// JavaScript would round them.
    bool bQuoteLongIntegers = false;
    size_t MaxParts = SIZE_MAX;
};

/// Equal for two objects if their values are the same, where pointers into each one's own actor count as the same.
FValue GetFingerprint(const FProperty& Property, const UObject& Object, EEditAccess MinAccess);
}
