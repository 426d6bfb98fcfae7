#pragma once

#include <Troupe/Object/Object.h>

#include "BlueprintFunctionLibrary.generated.h"

/// The base of a class of static UFUNCTIONs, which a Blueprint calls as `UMyLibrary.Function()`. One that says
/// `meta = (ScriptMethod)` is also a method of the class of its first parameter. Clients are not told of libraries.
UCLASS(Abstract)
class UBlueprintFunctionLibrary : public UObject
{
    GENERATED_BODY()
};
