#pragma once

#include "Model.h"
#include "Token.h"

namespace Troupe::HeaderTool
{
struct FInclude
{
    std::string Path;
    int Line = 1;
};

/// A header with its directives taken out.
struct FCode
{
    /// Starts and ends with an edge token.
    std::vector<FToken> Tokens;
    std::vector<FCondition> Conditions;
    std::vector<FInclude> Includes;
};

/// Tags each token with the `#if` branch that holds it. Only the compiler knows which branches count, so all are
/// kept, except those under a literal 0 and those that would open or close a bracket a second time.
FCode ReadDirectives(FTokens Tokens);
}
