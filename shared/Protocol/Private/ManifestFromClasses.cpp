#include <Troupe/Protocol/Manifest.h>

#include <Troupe/Core/Error.h>
#include <Troupe/World/Actor.h>
#include <Troupe/World/BlueprintFunctionLibrary.h>

#include <algorithm>
#include <map>

namespace Troupe
{
namespace
{
using Internal::FType;

constexpr EFunctionFlags RemoteFlags = EFunctionFlags::Server | EFunctionFlags::Client | EFunctionFlags::NetMulticast;

/// Runs `Work`, and says where it was if it fails.
template <class F>
auto Within(const std::string& Place, F&& Work)
{
    try
    {
        return Work();
    }
    catch (const FError& Error)
    {
        throw FError(Place + ": " + Error.what());
    }
}

EClassRole GetRole(const UClass& Class)
{
    if (Class.IsChildOf(AActor::StaticClass()))
    {
        return EClassRole::Actor;
    }
    return Class.IsChildOf(UActorComponent::StaticClass()) ? EClassRole::Component : EClassRole::Other;
}

bool HasReals(const FNetType& Type)
{
    return std::ranges::any_of(Type.Fields,
                               [](const FNetType* Field)
                               {
                                   return Field->Kind == ETypeKind::Float || Field->Kind == ETypeKind::Double ||
                                          (Field->Element != nullptr && HasReals(*Field->Element));
                               });
}

class FDescriber
{
public:
    explicit FDescriber(FManifest& InManifest) : Manifest(InManifest) {}

    void AddClass(const UClass& Class)
    {
        const std::string& Name = Class.GetSpec().Name;
        FNetClass Net{.Name = Name, .Parent = Classes[Class.GetSuperClass()], .Role = GetRole(Class)};
        if (std::ranges::find(Manifest.GetClasses(), Name, &FNetClass::Name) != Manifest.GetClasses().end())
        {
            throw FError("two classes are named " + Name);
        }
        Net.State = Within(Name, [&] { return &DescribeState(Class); });
        for (const UFunction* Function : Class.GetFunctions())
        {
            const Internal::FFunctionSpec& Spec = Function->GetSpec();
            if (Function->HasAnyFunctionFlags(RemoteFlags))
            {
                Net.Functions.push_back({Spec.Name, Spec.Flags & (RemoteFlags | EFunctionFlags::Reliable),
                                         Within(Name + "::" + Spec.Name, [&] { return &DescribeParameters(Spec); })});
            }
        }
        Classes[&Class] = &Manifest.AddClass(std::move(Net));
    }

private:
    const FNetType& DescribeState(const UClass& Class)
    {
        FNetType State{.Kind = ETypeKind::Struct};
        AddMembers(State, Class, 0);
        if (const UObject* Defaults = State.Members.empty() ? nullptr : Class.GetDefaultObject())
        {
            TArray<FLifetimeProperty> Lifetimes;
            Defaults->GetLifetimeReplicatedProps(Lifetimes);
            for (const FLifetimeProperty& Lifetime : Lifetimes)
            {
                ApplyLifetime(State, Lifetime);
            }
        }
        std::erase_if(State.Members, [](const FNetMember& Member) { return Member.Condition == COND_Never; });
        return Manifest.AddType(std::move(State));
    }

    static void ApplyLifetime(FNetType& State, const FLifetimeProperty& Lifetime)
    {
        const std::string Name(Lifetime.Name.View());
        const auto Member = std::ranges::find(State.Members, Name, &FNetMember::Name);
        if (Member == State.Members.end())
        {
            throw FError("GetLifetimeReplicatedProps names " + Name + ", which is no UPROPERTY(Replicated)");
        }
        const ELifetimeCondition Condition = Lifetime.Params.Condition;
        if (Condition != COND_None && Member->Condition != COND_None && Condition != Member->Condition)
        {
            throw FError(Name + " is given two different conditions");
        }
        Member->Condition = Condition != COND_None ? Condition : Member->Condition;
        Member->bAlwaysNotify |= Lifetime.Params.RepNotifyCondition == REPNOTIFY_Always;
    }

    const FNetType& DescribeParameters(const Internal::FFunctionSpec& Spec)
    {
        const FNetType*& Known = Parameters[&Spec];
        if (Known == nullptr)
        {
            FNetType Struct{.Kind = ETypeKind::Struct};
            for (size_t Index = 0; Index < Spec.Parameters.size(); ++Index)
            {
                const std::string& Name = Spec.Parameters[Index];
                Struct.Members.push_back(
                    {Name, Within(Name, [&] { return &Describe(*Spec.ParameterTypes[Index], 0); })});
            }
            Known = &Manifest.AddType(std::move(Struct));
        }
        return *Known;
    }

    /// A member's own Quantize goes before the `Step` of whatever holds the struct.
    void AddMembers(FNetType& Struct, const UStruct& Local, double Step)
    {
        for (const FProperty& Property : Local.GetProperties())
        {
            const Internal::FPropertySpec& Spec = Property.GetSpec();
            if (!Property.IsSent())
            {
                continue;
            }
            if (Struct.FindMember(Spec.Name) != nullptr)
            {
                throw FError(Spec.Name + " has the name of a replicated property that it inherits");
            }
            const FNetType* Type =
                Within(Spec.Name, [&] { return &Describe(*Spec.Type, Spec.Quantize != 0 ? Spec.Quantize : Step); });
            if (Spec.Quantize != 0 && !HasReals(*Type))
            {
                throw FError(Spec.Name + " says Quantize, but holds no float or double");
            }
            Struct.Members.push_back({Spec.Name, Type, Spec.Condition, Spec.Rule != nullptr});
        }
    }

    const FNetType& Describe(const FType& Local, double Step)
    {
        if (!(Step >= 0))
        {
            throw FError("Quantize must be above 0");
        }
        const auto [Known, bNew] = Types.try_emplace({&Local, Step}, nullptr);
        if (!bNew && Known->second == nullptr)
        {
            throw FError("a type that contains itself cannot replicate");
        }
        if (bNew)
        {
            Known->second = &Manifest.AddType(DescribeNew(Local, Step));
        }
        return *Known->second;
    }

    FNetType DescribeNew(const FType& Local, double Step)
    {
        FNetType Type{.Kind = Local.Kind};
        if (const UEnum* Enum = Local.GetEnum())
        {
            Type.Name = *Enum->GetName();
            Type.Enumerators = Enum->GetEntries();
        }
        else if (Local.Kind == ETypeKind::Float || Local.Kind == ETypeKind::Double)
        {
            Type.Step = Step;
        }
        else if (Local.Kind == ETypeKind::Struct)
        {
            Type.Name = *Local.Struct->GetName();
            AddMembers(Type, *Local.Struct, Step);
        }
        else if (Internal::IsContainer(Local.Kind))
        {
            Type.Element = &Describe(Local.GetElement(), Step);
        }
        else if (Local.Kind == ETypeKind::Object)
        {
            const EClassRole Role = GetRole(*Local.GetClass());
            if (Role == EClassRole::Other)
            {
                throw FError("only a pointer to an actor or a component can replicate; mark it NotReplicated");
            }
            Type.bComponent = Role == EClassRole::Component;
        }
        return Type;
    }

    FManifest& Manifest;
    /// Null while a type is being described.
    std::map<std::pair<const FType*, double>, const FNetType*> Types;
    std::map<const Internal::FFunctionSpec*, const FNetType*> Parameters;
    std::map<const UClass*, const FNetClass*> Classes;
};
}

FManifest FManifest::FromClasses(std::span<UClass* const> Classes, int32 MaxNesting)
{
    FManifest Manifest(MaxNesting);
    FDescriber Describer(Manifest);
    for (const UClass* Class : Classes)
    {
        if (!Class->IsChildOf(UBlueprintFunctionLibrary::StaticClass()))
        {
            Describer.AddClass(*Class);
        }
    }
    return Manifest;
}
}
