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

/// Reads a UCLASS or a USTRUCT up to its opening brace.
FTypeHead ParseRecordHead(const FToken* Marker);

/// Reads a whole UENUM.
FType ParseEnum(const FToken* Marker);
}
