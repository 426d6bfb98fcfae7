#pragma once

#include <Troupe/Editor/Requests.h>
#include <Troupe/World/World.h>

namespace Troupe
{
class FBlueprints;
}

namespace Troupe::Editor
{
/// These two throw FNotFound.
AActor& GetActor(const UWorld& World, std::string_view Id);
const UClass& GetClass(std::string_view Name);

/// `Blueprints` may be null.
FValue ListClasses(const FBlueprints* Blueprints);

FValue DescribeActor(const AActor& Actor);
FValue DescribeDefaults(const UClass& Class);
}
