#pragma once

#include "Model.h"

// The calls into Builder.h. Each result is one line, so that one `#line` gives all of it the user's line.

namespace Troupe::HeaderTool
{
/// StaticClass and its registration, or StaticStruct.
std::string DefineAccessor(const FType& Type);

/// Asserts that no base but the first brings reflected members, which would be left out.
std::string CheckOtherBases(const FType& Type);

std::string DescribeProperty(const FType& Type, const FProperty& Property);
std::string DescribeFunction(const FType& Type, const FFunction& Function);

/// The body of an RPC, which sends the call.
std::string DefineRemoteCall(const FType& Type, const FFunction& Function);
}
