#pragma once

#include "Token.h"

namespace Troupe::HeaderTool
{
/// Sets ToClose, so that the parser steps over any depth of nesting without recursion.
/// A `<` opens a template if it follows a name and meets its `>` before anything that no template argument holds.
void PairBrackets(std::span<FToken> Tokens);
}
