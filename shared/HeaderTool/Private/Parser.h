#pragma once

#include "Model.h"

#include <Troupe/HeaderTool/HeaderTool.h>

namespace Troupe::HeaderTool
{
/// Finds the marked declarations, and steps over all other code unread. Every marker either lands in the result or
/// adds an error; after an error the result is incomplete.
FHeader ParseHeader(const FTextFile& File, std::vector<FDiagnostic>& OutErrors);
}
