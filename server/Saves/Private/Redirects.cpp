#include "Redirects.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Registry.h>

namespace Troupe
{
FRedirects::FRedirects(TMap<FString, FString> InEntries) : Entries(std::move(InEntries))
{
    for (UClass* Class : Internal::GetAllClasses())
    {
        Classes.Add(Class->GetName(), Class);
    }
    for (const auto& Entry : Entries)
    {
        const FString& From = Entry.Key;
        const FString& To = Entry.Value;
        const auto Refuse = [&](const FString& Reason)
        { throw FError(*("the save redirect from " + From + " " + Reason)); };
        const size_t Dot = From.View().find('.');
        if (To.Contains("."))
        {
            Refuse("must give the new name alone, without a dot");
        }
        if (Dot != std::string_view::npos)
        {
            Follow(From.View().substr(0, Dot), From.View().substr(Dot + 1));
            continue;
        }
        if (const UClass* Old = Classes.FindRef(From); Old != nullptr && !Old->HasAnyClassFlags(EClassFlags::Abstract))
        {
            Refuse("would also take new objects of that class, which this build still has");
        }
        if (FindClass(From.View()) == nullptr && !IsClassGivenUp(From.View()))
        {
            Refuse("leads to no class: " + To);
        }
    }
}

UClass* FRedirects::FindClass(std::string_view SavedName) const
{
    const FString Name = Follow({}, SavedName).value_or(std::string(SavedName));
    // A Blueprint may have been added since.
    UClass* Class = Classes.Contains(Name) ? Classes.FindRef(Name) : Troupe::FindClass(Name.View());
    return Class != nullptr && Class->GetName() == Name ? Class : nullptr;
}

std::optional<std::string> FRedirects::FindMember(const UStruct& Scope, const UClass* Class,
                                                  std::string_view SavedName) const
{
    std::optional<std::string> Name = Follow(*Scope.GetName(), SavedName);
    const UClass* Super = Class != nullptr ? Class->GetSuperClass() : nullptr;
    return Name || Super == nullptr ? Name : FindMember(*Super, Super, SavedName);
}

std::optional<std::string> FRedirects::Follow(std::string_view Scope, std::string_view SavedName) const
{
    const std::string Prefix = Scope.empty() ? "" : std::string(Scope) + ".";
    std::optional<std::string> Name;
    int32 Steps = 0;
    while (const FString* Next = Entries.Find(Prefix + Name.value_or(std::string(SavedName))))
    {
        if (++Steps > Entries.Num())
        {
            throw FError("the save redirects from " + Prefix + std::string(SavedName) + " form a ring");
        }
        Name = Next->View();
    }
    return Name;
}
}
