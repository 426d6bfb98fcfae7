#include <Troupe/Editor/Inspection.h>

#include "Describer.h"
#include "Objects.h"

#include <Troupe/Internal/LevelAccess.h>
#include <Troupe/Internal/Registry.h>
#include <Troupe/Scripts/Blueprints.h>
#include <Troupe/World/BlueprintFunctionLibrary.h>

namespace Troupe::Editor
{
FValue ListClasses(const FBlueprints* Blueprints)
{
    FValue::FArray Classes;
    for (const UClass* Class : Internal::GetAllClasses())
    {
        if (Class->IsChildOf(UBlueprintFunctionLibrary::StaticClass()))
        {
            continue;
        }
        const Internal::FClassSpec& Spec = Class->GetSpec();
        const bool bSpawnable = Class->IsChildOf(AActor::StaticClass()) && Spec.Construct != nullptr &&
                                !Class->HasAnyClassFlags(EClassFlags::Abstract) && !IsMadeByServer(*Class);
        Classes.push_back(FValue::Object({{"name", Spec.Name},
                                          {"super", Spec.Super != nullptr ? FValue(Spec.Super->GetName()) : FValue()},
                                          {"tooltip", FindMetadata(Spec.Metadata, "ToolTip")},
                                          {"spawnable", bSpawnable},
                                          {"blueprintable", IsBlueprintable(*Class)},
                                          {"blueprint", IsBlueprint(*Class)},
                                          {"writes_file", Blueprints != nullptr && Blueprints->CanWrite(*Class)}}));
    }
    return FValue::Object({{"classes", FValue::Array(std::move(Classes))}});
}

FValue DescribeActor(const AActor& Actor)
{
    FDescriber Describer(EEditScope::Instance);
    FValue::FObject Details{{"id", GetIdText(Actor)},
                            {"name", Actor.GetFName()},
                            {"owner", IsValid(Actor.GetOwner()) ? Describer.Mention(*Actor.GetOwner()) : "None"},
                            {"placed", Internal::FLevelAccess::IsPlaced(Actor)},
                            {"location", Actor.GetActorLocation()},
                            {"rotation", Actor.GetActorRotation()},
                            {"scale", Actor.GetActorScale3D()}};
    Describer.AddDetails(Actor, Details);
    return FValue::Object(std::move(Details));
}

FValue DescribeDefaults(const UClass& Class)
{
    FValue::FObject Details;
    FDescriber(EEditScope::Defaults).AddDetails(GetDefaults(Class), Details);
    return FValue::Object(std::move(Details));
}
}
