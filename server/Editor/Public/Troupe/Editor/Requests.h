#pragma once

#include <Troupe/Core/Error.h>
#include <Troupe/Core/Value.h>

#include <initializer_list>
#include <optional>

// This library is the editor's view of a world, in the JSON of docs/editor-api.md. It is internal, and not promised to
// games. What takes a world or an object is for the game's thread, between ticks. It refuses with an FError, and has
// then changed nothing.

namespace Troupe::Editor
{
/// What a request is about does not exist.
class FNotFound : public FError
{
public:
    using FError::FError;
};

/// Game code threw, and what it had done until then stands.
class FGameFault : public FError
{
public:
    using FError::FError;
};

/// The members of a request's body. Every fault is an FError that names the member.
class FMembers
{
public:
    /// `Body` has to outlive it.
    FMembers(const FValue& Body, std::initializer_list<std::string_view> Known);

    /// Null if it is left out.
    const FValue* Find(std::string_view Name) const { return Object.Find(Name); }
    /// Without a default, the member is required.
    std::string GetText(std::string_view Name, const std::optional<std::string>& Default = {}) const;
    bool GetBool(std::string_view Name, std::optional<bool> Default = {}) const;
    int64 GetInteger(std::string_view Name, int64 Min, int64 Max, int64 Default) const;
    /// Empty if it is left out.
    const FValue::FObject& GetObject(std::string_view Name) const;

private:
    const FValue& Object;
};
}
