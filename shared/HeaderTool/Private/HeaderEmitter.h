#pragma once

#include "Model.h"

namespace Troupe::HeaderTool
{
/// X.generated.h: what each marker expands to, in the form that Macros.h looks up.
std::string EmitHeader(const FHeader& Header);
}
