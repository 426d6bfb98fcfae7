#pragma once

#include "Model.h"
#include "Token.h"

namespace Troupe::HeaderTool
{
/// Reads the member that follows a UPROPERTY, and adds the names in its type to `OutMentions`.
FProperty ParseProperty(const FToken* Marker, ETypeKind Owner, std::set<std::string>& OutMentions);

/// Reads the function that follows a UFUNCTION, and adds the names in its signature to `OutMentions`.
FFunction ParseFunction(const FToken* Marker, std::set<std::string>& OutMentions);

/// Reads the signature of the unmarked member function whose declaration starts at `First`.
FSignature ParseSignature(const FToken* First, std::set<std::string>& OutMentions);
}
