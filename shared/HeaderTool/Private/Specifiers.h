#pragma once

#include "Model.h"
#include "Token.h"

namespace Troupe::HeaderTool
{
/// Reads and checks the parentheses that follow `Marker`. The comment above it becomes the ToolTip.
/// `Owner` is the kind of type that the marker is on or in.
FSpecifiers ParseSpecifiers(const FToken* Marker, ETypeKind Owner);
}
