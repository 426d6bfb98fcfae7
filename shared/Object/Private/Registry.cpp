#include <Troupe/Internal/Registry.h>

#include <Troupe/Core/Error.h>
#include <Troupe/Core/Set.h>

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

/// Names are looked up without regard to case, so that is how they must differ.
void CheckNamesAreFree(const std::string& Name, const UClass& Super, std::span<const FPropertySpec> Properties)
{
    if (Name.size() < 2)
    {
        throw FError("a class needs a name after its prefix letter");
    }
    if (const UClass* Existing = FindClass(Name); Existing != nullptr && Existing->GetName() == FString(Name))
    {
        throw FError("there already is a class named " + Existing->GetSpec().Name);
    }
    TSet<FName> Taken;
    for (const FPropertySpec& Property : Properties)
    {
        if (Super.FindPropertyByName(Property.Name) != nullptr || Taken.Contains(Property.Name))
        {
            throw FError(Name + " already has a property named " + Property.Name);
        }
        Taken.Add(Property.Name);
    }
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

size_t GetNumClasses()
{
    const std::scoped_lock Lock(GetRegistry().Mutex);
    return GetRegistry().NativeClasses.size() + GetRegistry().DerivedClasses.size();
}

std::vector<UClass*> GetAllClasses()
{
    std::unique_lock Lock(GetRegistry().Mutex);
    const auto NativeClasses = GetRegistry().NativeClasses;
    std::vector<UClass*> Classes = GetRegistry().DerivedClasses;
    Lock.unlock();

    for (const auto StaticClass : NativeClasses)
    {
        Classes.push_back(StaticClass());
    }
    std::ranges::sort(Classes, {},
                      [](const UClass* Class) { return std::pair(GetDepth(Class), Class->GetSpec().Name); });
    return Classes;
}

UClass* DeriveClass(std::string Name, UClass& Super, std::vector<FPropertySpec> Properties,
                    std::vector<FStateSpec> States)
{
    CheckNamesAreFree(Name, Super, Properties);
    FClassSpec Spec = Super.GetSpec();
    Spec.Name = std::move(Name);
    Spec.Flags &= ~EClassFlags::Abstract;
    Spec.Super = &Super;
    Spec.States = std::move(States);
    Spec.Interfaces.clear();
    for (FPropertySpec& Property : Properties)
    {
        constexpr size_t Alignment = alignof(std::max_align_t);
        Property.Accessor = {.Offset = (Spec.Size + Alignment - 1) / Alignment * Alignment};
        Spec.Extras.emplace_back(Property.Accessor.Offset, Property.Type);
        Spec.Size = Property.Accessor.Offset + Property.Type->Size;
    }
    Spec.Properties = std::move(Properties);

    UClass* Class = KeepClass(std::move(Spec));
    const std::scoped_lock Lock(GetRegistry().Mutex);
    return GetRegistry().DerivedClasses.emplace_back(Class);
}
}

UClass* Troupe::FindClass(std::string_view Name)
{
    const FName Wanted(Name);
    UClass* WithoutPrefix = nullptr;
    for (UClass* Class : Internal::GetAllClasses())
    {
        const std::string_view ClassName = Class->GetSpec().Name;
        if (FName(ClassName) == Wanted)
        {
            return Class;
        }
        if (WithoutPrefix == nullptr && FName(ClassName.substr(1)) == Wanted)
        {
            WithoutPrefix = Class;
        }
    }
    return WithoutPrefix;
}
