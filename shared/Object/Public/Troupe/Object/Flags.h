#pragma once

#include <Troupe/Core/EnumFlags.h>
#include <Troupe/Core/Types.h>

// Each flag is the specifier of the same name.

enum class EClassFlags : uint32
{
    None = 0,
    Abstract = 1 << 0,
    Transient = 1 << 1,
    Blueprintable = 1 << 2,
    BlueprintType = 1 << 3,
};
ENUM_CLASS_FLAGS(EClassFlags)

enum class EPropertyFlags : uint32
{
    None = 0,
    Replicated = 1 << 0,
    NotReplicated = 1 << 1,
    Transient = 1 << 2,
    SaveGame = 1 << 3,
    EditAnywhere = 1 << 4,
    EditDefaultsOnly = 1 << 5,
    EditInstanceOnly = 1 << 6,
    VisibleAnywhere = 1 << 7,
    VisibleDefaultsOnly = 1 << 8,
    VisibleInstanceOnly = 1 << 9,
    BlueprintReadOnly = 1 << 10,
    BlueprintReadWrite = 1 << 11,
};
ENUM_CLASS_FLAGS(EPropertyFlags)

enum class EFunctionFlags : uint32
{
    None = 0,
    Server = 1 << 0,
    Client = 1 << 1,
    NetMulticast = 1 << 2,
    Reliable = 1 << 3,
    BlueprintCallable = 1 << 4,
    BlueprintPure = 1 << 5,
    Stateful = 1 << 6,
    BlueprintImplementableEvent = 1 << 7,
    BlueprintNativeEvent = 1 << 8,
};
ENUM_CLASS_FLAGS(EFunctionFlags)

namespace Troupe::Internal
{
using ::EClassFlags;
using ::EFunctionFlags;
using ::EPropertyFlags;
}
