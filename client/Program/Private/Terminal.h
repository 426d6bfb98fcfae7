#pragma once

#include "StyledLine.h"

#include <vector>

namespace Troupe
{
struct FScreenSize
{
    int32 Columns = 0;
    int32 Rows = 0;

    bool operator==(const FScreenSize&) const = default;
};

/// The whole of the terminal on standard output, for as long as this lives. It is given back as it was found, also
/// when a signal kills the process. Whatever is written to standard error meanwhile would tear the picture, so it is
/// held back until then. There can be only one.
class FTerminal
{
public:
    static bool IsAvailable();

    FTerminal();
    ~FTerminal();
    FTerminal(const FTerminal&) = delete;
    FTerminal& operator=(const FTerminal&) = delete;

    FScreenSize GetSize() const;
    /// What was typed since the last call. Never waits.
    std::string ReadKeys() const;
    /// The last line that was held back from standard error, without its colours.
    std::string GetLastLogLine() const;

    /// Rewrites only the rows that changed, in one write and without clearing first, so that nothing flickers.
    void Draw(FScreenSize Size, const std::vector<FStyledLine>& Lines);

private:
    FScreenSize ShownSize;
    std::vector<std::string> ShownRows;
};
}
