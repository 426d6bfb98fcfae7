#pragma once

#include "Token.h"

namespace Troupe::HeaderTool
{
/// A header as the compiler first sees it: no byte order mark, one kind of line ending, continued lines joined.
struct FSourceText
{
    explicit FSourceText(std::string_view Bytes);

    std::string Text;

    /// Where in Text each line of the file starts.
    std::vector<std::size_t> LineStarts;
};

/// Every token, those of directives included. They point into `Source`.
std::vector<FToken> Tokenise(const FSourceText& Source);
}
