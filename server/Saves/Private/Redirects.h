#pragma once

#include <Troupe/Core/Map.h>
#include <Troupe/Object/Class.h>

#include <optional>

namespace Troupe
{
/// From the names in a save to this build's. Like all reflected names, they ignore case.
class FRedirects
{
public:
    /// Throws FError for a ring of redirects, or one of a class that makes no sense in this build.
    explicit FRedirects(TMap<FString, FString> InEntries);

    /// Null if the build lacks it.
    UClass* FindClass(std::string_view SavedName) const;
    bool IsClassGivenUp(std::string_view SavedName) const { return Follow({}, SavedName) == ""; }

    /// The new name of a property or default subobject of a class, or of a member of a struct. It is empty for what is
    /// given up, and there is none if there is no redirect. `Class` is `Scope` if that is a class, and else null.
    std::optional<std::string> FindMember(const UStruct& Scope, const UClass* Class, std::string_view SavedName) const;
    /// The same within any scope, such as an enum.
    std::optional<std::string> Follow(std::string_view Scope, std::string_view SavedName) const;

private:
    TMap<FString, FString> Entries;
    TMap<FString, UClass*> Classes;
};
}
