#pragma once

#include <Troupe/Core/Value.h>
#include <Troupe/Levels/Level.h>

// What levels and the editor have in common: which things may be set, and how values are checked.

namespace Troupe
{
/// How a reference to a class default object starts.
inline constexpr std::string_view DefaultObjectPrefix = "Default__";

/// A level sets instances.
enum class EEditScope : uint8
{
    Instance,
    Defaults,
};

enum class EEditAccess : uint8
{
    Hidden,
    Visible,
    Editable,
};

/// A struct's members need no specifier, since the property that holds the struct has one.
EEditAccess GetEditAccess(const FProperty& Property, bool bStructMember, EEditScope Scope);
/// A root component has no transform of its own, so setting these of one would change nothing.
bool IsRelativeTransform(const FName& Property);

/// Game modes, game states, player controllers and player states.
bool IsMadeByServer(const UClass& Class);
bool IsActorName(std::string_view Text);
inline constexpr const char* ActorNameRule =
    "a name is 1 to 64 bytes without dots or control characters, and neither None nor Default__*";

/// Checks JSON values as a level's are checked, and turns them into setters, which need no actors. Every fault is an
/// FError. A setter throws one too, if a `$from` names no element, so run it on a copy. docs/editor-api.md has the
/// form.
struct FEditReader
{
    /// `What` is the way to the value, for errors.
    FLevel::FSetter Read(const Internal::FType& Type, const FValue& Value, const std::string& What) const;
    std::vector<FLevel::FSetting> ReadProperties(const UClass& Class, const FValue& Values,
                                                 const std::string& What) const;

    EEditScope Scope = EEditScope::Instance;
    /// Null if the text names nothing. The object has to last as long as the setter.
    std::function<UObject*(std::string_view Text)> FindObject;
    /// Has a setter throw if it changes the length of an EditFixedSize container, which a level may.
    bool bKeepFixedSizes = true;
};
}
