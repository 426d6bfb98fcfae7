#pragma once

#include <Troupe/Core/Types.h>

#include <string>
#include <string_view>
#include <vector>

namespace Troupe
{
enum class ELogLevel : uint8
{
    Debug,
    Info,
    Warning,
    Error
};

enum class ELogFormat : uint8
{
    Text,
    /// An object of `time`, `level` and `message` on each line.
    Json
};

/// Writes one line to standard error, from any thread. The message is escaped, so it may quote a player.
void Log(ELogLevel Level, std::string_view Message);
/// Messages below `Level` are dropped. It starts at Info.
void SetLogLevel(ELogLevel Level);
ELogLevel GetLogLevel();
void SetLogFormat(ELogFormat Format);

/// `Text` as one line that cannot command a terminal. Control characters, line separators and direction overrides
/// become `\n` or `\u001b`, as in JSON, and bytes that are not UTF-8 become `\xff`. Applying it twice changes nothing.
std::string Printable(std::string_view Text);
bool IsValidUtf8(std::string_view Text);

/// For tests: while it lives, it collects what every thread logs, in place of printing. The newest capture gets the
/// lines.
class FLogCapture
{
public:
    FLogCapture();
    ~FLogCapture();
    FLogCapture(const FLogCapture&) = delete;
    FLogCapture& operator=(const FLogCapture&) = delete;

    /// The escaped messages, without time or level.
    std::vector<std::string> GetLines() const;
    /// Whether `Text` is part of some line.
    bool Contains(std::string_view Text) const;

private:
    friend void Log(ELogLevel Level, std::string_view Message);

    /// Mutable, because lines arrive even if the capture is declared const.
    mutable std::vector<std::string> Lines;
};
}
