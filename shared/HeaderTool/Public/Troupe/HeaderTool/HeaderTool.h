#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace Troupe::HeaderTool
{
/// A longer header is refused unread, so a caller need load only one byte more than this.
inline constexpr std::size_t MaxHeaderBytes = std::size_t{4} << 20;

struct FTextFile
{
    std::string Path;
    std::string Text;
};

struct FDiagnostic
{
    std::string Path;
    int Line = 1;
    std::string Message;

    /// `file:line: error: message`, on one line and free of control characters.
    std::string ToString() const;
};

/// Holds files or errors, never both.
struct FGenerated
{
    /// `X.generated.h` and `X.generated.cpp` for each `X.h`, in order, named without a folder.
    std::vector<FTextFile> Files;
    std::vector<FDiagnostic> Errors;
};

/// Writes the reflection code for all of one target's headers. Any bytes are safe, and no file is touched.
/// The code includes each header by its path, which should therefore be absolute.
FGenerated Generate(std::span<const FTextFile> Headers);
}
