#pragma once

#include "Model.h"
#include "Token.h"

namespace Troupe::HeaderTool
{
struct FTypeHead
{
    FType Type;

    /// The brace that opens the type.
    const FToken* Open = nullptr;

    /// The access that the type's members start with.
    std::string_view Access;
};

/// Reads a UCLASS, a USTRUCT or the U class of a UINTERFACE up to its opening brace.
FTypeHead ParseRecordHead(const FToken* Marker);

/// Finds the I class that follows a UINTERFACE's U class, and reads it up to its opening brace.
FTypeHead ParseInterfaceHead(const FTypeHead& Reflected);

/// Reads a whole UENUM.
FType ParseEnum(const FToken* Marker);
}
