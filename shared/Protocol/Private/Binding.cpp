#include <Troupe/Protocol/Binding.h>

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Registry.h>
#include <Troupe/World/Actor.h>

#include <algorithm>
#include <map>

namespace Troupe
{
namespace
{
using Internal::FType;

[[noreturn]] void RefuseType(const std::string& Path, const std::string& OnServer, const std::string& Here)
{
    throw FError(Path + " is " + OnServer + " on the server, but " + Here + " here");
}

void CheckEnumerators(const FNetType& Net, const UEnum& Local, const std::string& Path)
{
    for (const auto& [Name, Value] : Local.GetEntries())
    {
        const auto Found = std::ranges::find(Net.Enumerators, Name, &UEnum::FEntries::value_type::first);
        if (Found != Net.Enumerators.end() && Found->second != Value)
        {
            RefuseType(Path, "an enum whose " + Name + " is " + std::to_string(Found->second), std::to_string(Value));
        }
    }
}

FBinding Bind(const FNetType& Net, const FType& Local, const std::string& Path);

std::vector<FBinding> BindMembers(const FNetType& Net, const UStruct& Local, const std::string& Path)
{
    std::vector<FBinding> Bindings;
    for (const FNetMember& Member : Net.Members)
    {
        FBinding& Binding = Bindings.emplace_back(FBinding{.Net = Member.Type});
        for (const FProperty& Property : Local.GetProperties())
        {
            if (Property.GetSpec().Name == Member.Name && Property.IsSent())
            {
                Binding = Bind(*Member.Type, *Property.GetSpec().Type, Path + "." + Member.Name);
                Binding.Property = &Property;
            }
        }
        Binding.FirstField = Member.FirstField;
    }
    return Bindings;
}

FBinding Bind(const FNetType& Net, const FType& Local, const std::string& Path)
{
    if (Net.Kind != Local.Kind)
    {
        RefuseType(Path, Internal::GetKindName(Net.Kind), Internal::GetKindName(Local.Kind));
    }
    FBinding Binding{.Net = &Net, .Local = &Local};
    if (Net.Kind == ETypeKind::Struct)
    {
        if (Net.Name != Local.Struct->GetName().View())
        {
            RefuseType(Path, Net.Name, *Local.Struct->GetName());
        }
        Binding.Children = BindMembers(Net, *Local.Struct, Path);
    }
    else if (Net.Element != nullptr)
    {
        Binding.Children.push_back(Bind(*Net.Element, Local.GetElement(), Path + "[]"));
    }
    else if (Net.Kind == ETypeKind::Object &&
             !Local.GetClass()->IsChildOf(Net.bComponent ? UActorComponent::StaticClass() : AActor::StaticClass()))
    {
        RefuseType(Path, Net.bComponent ? "a component" : "an actor", *Local.GetClass()->GetName());
    }
    else if (const UEnum* Enum = Local.GetEnum())
    {
        CheckEnumerators(Net, *Enum, Path);
    }
    return Binding;
}

/// `Skip` is how many functions of that name come before it: a subclass may declare an RPC again.
FFunctionBinding BindFunction(const FNetFunction& Net, const UClass& Class, const std::string& Path, size_t Skip)
{
    FFunctionBinding Binding{.Net = &Net};
    for (const UFunction* Function : Class.GetFunctions())
    {
        if (Function->GetSpec().Name == Net.Name &&
            Function->HasAnyFunctionFlags(Net.Flags & ~EFunctionFlags::Reliable) && Skip-- == 0)
        {
            Binding.Local = Function;
        }
    }
    for (size_t Index = 0; Binding.Local != nullptr && Index < Binding.Local->GetSpec().Parameters.size(); ++Index)
    {
        const std::string& Name = Binding.Local->GetSpec().Parameters[Index];
        const FType& Type = *Binding.Local->GetSpec().ParameterTypes[Index];
        FBinding& Parameter = Binding.Parameters.emplace_back(FBinding{.Local = &Type});
        if (const FNetMember* Member = Net.Parameters->FindMember(Name))
        {
            Parameter = Bind(*Member->Type, Type, std::string(Path).append("(").append(Name).append(")"));
            Parameter.FirstField = Member->FirstField;
        }
    }
    return Binding;
}

UClass* GetBaseClass(EClassRole Role)
{
    if (Role == EClassRole::Other)
    {
        return UObject::StaticClass();
    }
    return Role == EClassRole::Actor ? AActor::StaticClass() : UActorComponent::StaticClass();
}
}

const FFunctionBinding* FClassBinding::Find(const UFunction& Function) const
{
    // A Blueprint gets new functions at each reload, and bindings last for as long as the manifest is the same.
    const auto IsWanted = [&Spec = Function.GetSpec()](const FFunctionBinding& Each)
    {
        return Each.Local != nullptr &&
               (Spec.bScripted ? Each.Net->Name == Spec.Name : &Each.Local->GetSpec() == &Spec);
    };
    const auto Found = std::ranges::find_if(Functions, IsWanted);
    return Found != Functions.end() ? &*Found : nullptr;
}

FBindings::FBindings(const FManifest& Manifest, bool bWithBlueprints)
{
    std::map<std::string, UClass*> Known;
    for (UClass* Class : Internal::GetAllClasses())
    {
        if (bWithBlueprints || Class->GetSpec().Script == nullptr)
        {
            Known[Class->GetSpec().Name] = Class;
        }
    }

    Classes.reserve(Manifest.GetClasses().size());
    for (const FNetClass& Net : Manifest.GetClasses())
    {
        FClassBinding& Binding = Classes.emplace_back(FClassBinding{.Net = &Net, .Local = GetBaseClass(Net.Role)});
        const auto Found = Known.find(Net.Name);
        UClass* Nearest = Net.Parent != nullptr ? Classes[Net.Parent->Index].Local : Binding.Local;
        if (Found != Known.end())
        {
            Nearest = Found->second;
            ByLocal[Nearest] = &Binding;
        }
        if (!Nearest->IsChildOf(Binding.Local))
        {
            RefuseType(Net.Name, "derived from " + Binding.Local->GetSpec().Name, "not");
        }
        Binding.Local = Binding.Concrete = Nearest;
        while (Binding.Concrete->GetSpec().Construct == nullptr)
        {
            Binding.Concrete = Binding.Concrete->GetSuperClass();
        }

        Binding.Properties = BindMembers(*Net.State, *Binding.Concrete, Net.Name);
        std::map<std::string_view, size_t> Seen;
        for (const FNetFunction& Function : Net.Functions)
        {
            Binding.Functions.push_back(
                BindFunction(Function, *Binding.Concrete, Net.Name + "::" + Function.Name, Seen[Function.Name]++));
        }
    }
}

const FClassBinding* FBindings::Find(const UClass* Class) const
{
    for (; Class != nullptr; Class = Class->GetSuperClass())
    {
        if (const auto Found = ByLocal.find(Class); Found != ByLocal.end())
        {
            return Found->second;
        }
    }
    return nullptr;
}
}
