#pragma once

#include "Model.h"

namespace Troupe::HeaderTool
{
/// X.generated.cpp: describes and registers the header's types, and defines its RPCs.
/// `OtherPaths` are the headers that complete the types which this one only declares.
std::string EmitSource(const FHeader& Header, const std::set<std::string>& OtherPaths);
}
