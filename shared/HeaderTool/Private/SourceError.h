#pragma once

#include "Text.h"

namespace Troupe::HeaderTool
{
/// A mistake in the header being read. It never leaves the library: Generate turns it into an FDiagnostic.
struct FSourceError
{
    int Line = 1;
    std::string Message;
};

[[noreturn]] inline void Fail(int Line, std::initializer_list<std::string_view> Message)
{
    throw FSourceError{Line, Concat(Message)};
}
}
