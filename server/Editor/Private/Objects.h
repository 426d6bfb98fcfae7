#pragma once

#include <Troupe/Levels/Editing.h>

#include <optional>

// How objects are named and found, and which of their properties the editor shows.

namespace Troupe::Editor
{
std::string GetIdText(const AActor& Actor);
/// The actor or class default object that it is or lives in. Null if there is none.
const UObject* FindTop(const UObject& Object);
/// The way to an object from one of its outers, or from the root for null: `.Hinge.Pin`. Empty for the outer itself.
std::string GetPathBelow(const UObject* Outer, const UObject& Object);

/// As a pointer is written: `12.Hinge`.
std::string GetReference(const UObject& Object);
/// The same for people: `Door.Hinge`.
std::string GetLabel(const UObject& Object);
/// The reverse of GetReference, for what is in a world. Null if there is no such object.
UObject* FindReferenced(const UWorld& World, std::string_view Reference);

/// A copy of the list of valid subobjects.
std::vector<UObject*> GetSubobjects(const UObject& Object);
/// These two throw FError.
UObject& GetSubobject(const UObject& Object, const std::string& Name);
const UObject& GetDefaults(const UClass& Class);
/// What it started as: the like subobject of its outer's archetype, or else its class's default object.
const UObject& GetArchetype(const UObject& Object);

bool IsRootTransform(const UObject& Object, const FProperty& Property);
/// Those that are not hidden in the scope, nor by a subclass's of the same name.
std::vector<const FProperty*> GetShownProperties(const UObject& Object, EEditScope Scope);

/// Runs game code. Returns what it threw, which is logged too.
std::optional<std::string> TryGameCode(const UObject& Object, std::string_view Function,
                                       const std::function<void()>& Code);
}
