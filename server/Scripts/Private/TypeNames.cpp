#include "TypeNames.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Nearest.h>
#include <Troupe/Internal/TypeOf.h>
#include <Troupe/World/Cooldown.h>
#include <Troupe/World/GameModeBase.h>

namespace Troupe::Scripts
{
namespace
{
using Internal::ETypeKind;
using Internal::FType;
using FTypes = std::vector<const FType*>;

void AddMemberTypes(const UStruct& Struct, FTypes& Out);

void AddType(const FType& Type, FTypes& Out)
{
    if (std::ranges::count(Out, &Type) > 0)
    {
        return;
    }
    Out.push_back(&Type);
    if (Type.Struct != nullptr)
    {
        AddMemberTypes(*Type.Struct, Out);
    }
    else if (IsContainer(Type.Kind))
    {
        Type.Kind == ETypeKind::Map ? AddMemberTypes(*Type.GetElement().Struct, Out) : AddType(Type.GetElement(), Out);
    }
}

void AddMemberTypes(const UStruct& Struct, FTypes& Out)
{
    std::ranges::for_each(Struct.GetProperties(), [&](const FProperty& Each) { AddType(*Each.GetSpec().Type, Out); });
}

template <class... Ts>
void AddTypes(FTypes& Out)
{
    (AddType(Internal::TypeOf<Ts>(), Out), ...);
}

template <class... Ts>
void AddWithContainers(FTypes& Out)
{
    AddTypes<TArray<Ts>..., TMap<FName, Ts>...>(Out);
}

std::string WithoutSpaces(std::string_view Text)
{
    std::string Result(Text);
    std::erase(Result, ' ');
    return Result;
}
}

std::string GetTypeName(const FType& Type)
{
    const std::string Kind = GetKindName(Type.Kind);
    switch (Type.Kind)
    {
    case ETypeKind::Struct: return *Type.Struct->GetName();
    case ETypeKind::Array:
    case ETypeKind::Set: return Kind + '<' + GetTypeName(Type.GetElement()) + '>';
    case ETypeKind::Map:
    {
        const std::span<const FProperty> Pair = Type.GetElement().Struct->GetProperties();
        return Kind + '<' + GetTypeName(*Pair[0].GetSpec().Type) + ", " + GetTypeName(*Pair[1].GetSpec().Type) + '>';
    }
    case ETypeKind::Object:
        return *(Type.bWeak ? "TWeakObjectPtr<" + Type.GetClass()->GetName() + ">" : Type.GetClass()->GetName() + "*");
    case ETypeKind::Class: return Kind + '<' + Type.GetClass()->GetSpec().Name + '>';
    default: return Type.GetEnum() != nullptr ? *Type.GetEnum()->GetName() : Kind;
    }
}

const FTypes& GetKnownTypes()
{
    static const FTypes Types = []
    {
        FTypes All;
        AddWithContainers<bool, int32, float, FString, FName, FVector, AActor*>(All);
        AddTypes<int8, int16, int64, uint8, uint16, uint32, uint64, double, FText, FRotator, FVector2D, FIntPoint,
                 FTransform, FCooldown, APawn*, APlayerController*, APlayerState*, UActorComponent*,
                 TSubclassOf<AActor>, TArray<TSubclassOf<AActor>>, TSet<int32>, TSet<FName>, TSet<AActor*>,
                 TMap<int32, int32>, TMap<AActor*, float>>(All);
        for (const UClass* Class : Internal::GetAllClasses())
        {
            AddMemberTypes(*Class, All);
            for (const UFunction* Function : Class->GetFunctions())
            {
                const Internal::FFunctionSpec& Spec = Function->GetSpec();
                std::ranges::for_each(Spec.ParameterTypes, [&](const FType* Type) { AddType(*Type, All); });
                Spec.ResultType != nullptr ? AddType(*Spec.ResultType, All) : void();
            }
        }
        return All;
    }();
    return Types;
}

const FType& GetType(std::string_view Name)
{
    const std::string Wanted = WithoutSpaces(Name);
    std::vector<std::string> Names;
    for (const FType* Type : GetKnownTypes())
    {
        if (WithoutSpaces(Names.emplace_back(GetTypeName(*Type))) == Wanted)
        {
            return *Type;
        }
    }
    throw FError("no C++ property or function has the type " + std::string(Name) + "; the nearest is " +
                 FindNearest(Name, Names));
}
}
