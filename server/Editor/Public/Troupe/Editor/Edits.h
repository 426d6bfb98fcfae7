#pragma once

#include <Troupe/Editor/Requests.h>
#include <Troupe/World/World.h>

namespace Troupe::Editor
{
void EditActor(AActor& Actor, const FValue& Body);
/// For the whole process. Of the objects that exist, those of this world follow.
void EditDefaults(const UWorld& World, const UClass& Class, const FValue& Body);
/// Changes nothing, and returns the body with a whole value for each property that it would edit.
FValue DraftDefaults(const UClass& Class, const FValue& Body);

AActor& SpawnActor(UWorld& World, const FValue& Body);
void DestroyActor(AActor& Actor);

/// Returns the result and the arguments. Throws FGameFault if the function throws.
FValue CallFunction(AActor& Actor, const FValue& Body);
}
