#include <Troupe/Internal/Registry.h>

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>
#include <typeindex>

namespace Troupe::Internal
{
namespace
{
struct FRegistry
{
    std::mutex Mutex;
    std::vector<UClass* (*)()> NativeClasses;
    std::vector<UClass*> DerivedClasses;
    uint64 Changes = 0;
    std::deque<UClass> Classes;
    std::deque<UScriptStruct> Structs;
    std::map<std::type_index, UEnum> Enums;
};

/// Never destroyed, because objects may be freed while the process exits.
FRegistry& GetRegistry()
{
    static auto* const Registry = new FRegistry;
    return *Registry;
}

int32 GetDepth(const UClass* Class)
{
    return Class != nullptr ? 1 + GetDepth(Class->GetSuperClass()) : 0;
}

std::pair<int32, std::string_view> GetRank(const UClass* Class)
{
    return {GetDepth(Class), Class->GetSpec().Name};
}

std::vector<UClass*> GetUnsortedClasses()
{
    std::unique_lock Lock(GetRegistry().Mutex);
    const auto NativeClasses = GetRegistry().NativeClasses;
    std::vector<UClass*> Classes = GetRegistry().DerivedClasses;
    Lock.unlock();

    for (const auto StaticClass : NativeClasses)
    {
        Classes.push_back(StaticClass());
    }
    return Classes;
}
}

FClassRegistration::FClassRegistration(UClass* (*StaticClass)())
{
    const std::scoped_lock Lock(GetRegistry().Mutex);
    GetRegistry().NativeClasses.push_back(StaticClass);
}

FEnumRegistration::FEnumRegistration(const std::type_info& Id, std::string Name, UEnum::FEntries Entries)
{
    const std::scoped_lock Lock(GetRegistry().Mutex);
    GetRegistry().Enums.emplace(Id, UEnum(std::move(Name), std::move(Entries)));
}

const UEnum* FindEnum(const std::type_info& Id)
{
    const std::scoped_lock Lock(GetRegistry().Mutex);
    const auto Found = GetRegistry().Enums.find(Id);
    return Found != GetRegistry().Enums.end() ? &Found->second : nullptr;
}

UClass* KeepClass(FClassSpec Spec)
{
    const std::scoped_lock Lock(GetRegistry().Mutex);
    return &GetRegistry().Classes.emplace_back(std::move(Spec));
}

UScriptStruct* KeepStruct(std::string Name, std::vector<FPropertySpec> Members)
{
    const std::scoped_lock Lock(GetRegistry().Mutex);
    return &GetRegistry().Structs.emplace_back(std::move(Name), std::move(Members));
}

uint64 GetClassesRevision()
{
    const std::scoped_lock Lock(GetRegistry().Mutex);
    return GetRegistry().NativeClasses.size() + GetRegistry().Changes;
}

std::vector<UClass*> GetAllClasses()
{
    std::vector<UClass*> Classes = GetUnsortedClasses();
    std::ranges::sort(Classes, {}, GetRank);
    return Classes;
}

void ListDerivedClass(UClass& Class)
{
    const std::scoped_lock Lock(GetRegistry().Mutex);
    GetRegistry().DerivedClasses.push_back(&Class);
    ++GetRegistry().Changes;
}

void UnlistDerivedClass(const UClass& Class)
{
    const std::scoped_lock Lock(GetRegistry().Mutex);
    GetRegistry().Changes += std::erase(GetRegistry().DerivedClasses, &Class);
}

void NoteClassChanged()
{
    const std::scoped_lock Lock(GetRegistry().Mutex);
    ++GetRegistry().Changes;
}
}

UClass* Troupe::FindClass(std::string_view Name)
{
    const auto IsWanted = [Name](std::string_view Text)
    { return Text.size() == Name.size() && FString(Text) == FString(Name); };
    std::vector<UClass*> Found = Internal::GetUnsortedClasses();
    std::erase_if(
        Found, [&](const UClass* Class)
        { return !IsWanted(Class->GetSpec().Name) && !IsWanted(std::string_view(Class->GetSpec().Name).substr(1)); });
    const auto GetFit = [Name](const UClass* Class)
    { return std::pair(Class->GetSpec().Name.size() != Name.size(), Internal::GetRank(Class)); };
    return Found.empty() ? nullptr : std::ranges::min(Found, {}, GetFit);
}
