#pragma once

#include "Model.h"

// The calls into Builder.h. Each result is one line, so that one `#line` gives all of it the user's line.

namespace Troupe::HeaderTool
{
/// StaticClass and its registration, or StaticStruct.
std::string DefineAccessor(const FType& Type);

/// Lists the interfaces, and asserts that no base but the first brings reflected members, which would be left out.
std::string DescribeOtherBases(const FType& Type);

std::string DescribeProperty(const FType& Type, const FProperty& Property);
std::string DescribeFunction(const FType& Type, const FFunction& Function);

/// The body of an RPC, which sends the call, or of a Stateful function, which hands it to the actor's state.
std::string DefineFunction(const FType& Type, const FFunction& Function);

/// Declares `TroupeState`, which its overrides are then added to.
std::string DescribeState(const FType& Type, const FState& State);
std::string DescribeOverride(const FType& Type, const FOverride& Override);
/// The body of an override's _Super.
std::string DefineSuper(const FType& Type, const FState& State, const FOverride& Override);
/// Asserts that `Member` is not meant for an inherited state, which the class would have to name in a USTATE.
std::string CheckStray(const FDeclaration& Member, std::string_view State);
}
