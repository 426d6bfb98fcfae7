#pragma once

#include <Troupe/Editor/Requests.h>
#include <Troupe/World/World.h>

namespace Troupe::Editor
{
/// These two throw FNotFound.
AActor& GetActor(const UWorld& World, std::string_view Id);
const UClass& GetClass(std::string_view Name);

/// From any thread.
FValue ListClasses();

FValue DescribeActor(const AActor& Actor);
FValue DescribeDefaults(const UClass& Class);
}
