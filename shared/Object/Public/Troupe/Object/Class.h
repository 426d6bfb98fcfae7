#pragma once

#include <Troupe/Internal/StateTable.h>
#include <Troupe/Object/Object.h>
#include <Troupe/Object/Property.h>

#include <span>

namespace Troupe::Internal
{
class FDerivedClasses;
}

/// A UENUM: the names of its values.
class UEnum
{
public:
    using FEntries = std::vector<std::pair<std::string, int64>>;

    /// For Troupe's own use.
    UEnum(std::string InName, FEntries InEntries) : Name(std::move(InName)), Entries(std::move(InEntries)) {}

    FString GetName() const { return Name; }
    /// Empty if the value has no name.
    FString GetNameStringByValue(int64 Value) const;
    const FEntries& GetEntries() const { return Entries; }

private:
    std::string Name;
    FEntries Entries;
};

/// One UFUNCTION.
class UFunction
{
public:
    /// For Troupe's own use.
    explicit UFunction(Troupe::Internal::FFunctionSpec InSpec) : Spec(std::move(InSpec)) {}

    FString GetName() const { return Spec.Name; }
    bool HasAnyFunctionFlags(EFunctionFlags Flags) const { return EnumHasAnyFlags(Spec.Flags, Flags); }

    /// For Troupe's own use.
    const Troupe::Internal::FFunctionSpec& GetSpec() const { return Spec; }

private:
    Troupe::Internal::FFunctionSpec Spec;
};

/// What classes and structs share. Like all reflection data it lasts as long as the process. When a Blueprint is
/// reloaded, its class stays the same object and gets new properties and functions.
class UStruct
{
public:
    UStruct(const UStruct&) = delete;
    UStruct& operator=(const UStruct&) = delete;

    /// As C++ spells it, with its prefix.
    FString GetName() const { return Name; }
    /// In order of declaration, inherited ones first.
    std::span<const FProperty> GetProperties() const { return Properties; }
    /// Ignores case. Null if there is none.
    const FProperty* FindPropertyByName(const FName& PropertyName) const;

protected:
    explicit UStruct(std::string InName) : Name(std::move(InName)) {}
    ~UStruct() = default;

    std::string Name;
    std::vector<FProperty> Properties;
};

/// A USTRUCT.
class UScriptStruct : public UStruct
{
public:
    /// For Troupe's own use.
    UScriptStruct(std::string InName, std::vector<Troupe::Internal::FPropertySpec> Members);
};

/// A UCLASS.
class UClass : public UStruct
{
public:
    /// For Troupe's own use.
    explicit UClass(Troupe::Internal::FClassSpec InSpec);

    UClass* GetSuperClass() const { return Spec.Super; }
    bool IsChildOf(const UClass* Base) const;
    /// `Interface` is the U class of a UINTERFACE.
    bool ImplementsInterface(const UClass* Interface) const;
    bool HasAnyClassFlags(EClassFlags Flags) const { return EnumHasAnyFlags(Spec.Flags, Flags); }

    /// Inherited ones first, then those of its interfaces.
    std::span<const UFunction* const> GetFunctions() const { return Functions; }
    const UFunction* FindFunction(const FName& FunctionName) const;

    /// An instance that holds the class's defaults and belongs to no world. Null if the C++ class is abstract.
    template <class T = UObject>
    const T* GetDefaultObject() const
    {
        return static_cast<const T*>(FindOrMakeDefaultObject());
    }

    /// For Troupe's own use.
    const Troupe::Internal::FClassSpec& GetSpec() const { return Spec; }
    /// For Troupe's own use.
    const Troupe::Internal::FStateTable& GetStates() const { return States; }

private:
    friend class Troupe::Internal::FDerivedClasses;

    /// Takes in what `Spec` adds to the parent.
    void Define();
    void AddFunctions();
    const UObject* FindOrMakeDefaultObject() const;

    Troupe::Internal::FClassSpec Spec;
    std::vector<UFunction> OwnFunctions;
    std::vector<const UFunction*> Functions;
    Troupe::Internal::FStateTable States;
};

template <class T>
const T* GetDefault()
{
    return Troupe::Internal::ExactClass<T>()->template GetDefaultObject<T>();
}

namespace Troupe
{
/// Finds a class by name, with or without its prefix letter. Null if there is none.
UClass* FindClass(std::string_view Name);

/// Overrides a default, for the whole process, from text such as `Chest.Gold=5` or `AChest.Stats.Armor=2`. Objects of
/// that class and its subclasses that are made later get the value after their constructor, before
/// PostInitProperties. Throws FError for an unknown class or property, or a value of the wrong type.
void SetClassDefault(std::string_view Assignment);
/// Undoes every SetClassDefault.
void ResetClassDefaults();
}

namespace Troupe::Internal
{
const UEnum* FindEnum(const std::type_info& Id);
}

/// Null unless E is a UENUM.
template <class E>
const UEnum* StaticEnum()
{
    return Troupe::Internal::FindEnum(typeid(E));
}
