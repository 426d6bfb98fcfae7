#include <Troupe/Core/Logging.h>

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Log.h>

namespace Troupe::Internal
{
namespace
{
/// A verbose line that its category asks for is as wanted as any other.
ELogLevel GetLevelOfLine(ELogVerbosity::Type Line, ELogVerbosity::Type Category)
{
    if (Line <= ELogVerbosity::Warning)
    {
        return Line == ELogVerbosity::Warning ? ELogLevel::Warning : ELogLevel::Error;
    }
    return Line <= Category ? ELogLevel::Info : ELogLevel::Debug;
}
}

bool FLogCategory::IsSuppressed(ELogVerbosity::Type Line) const
{
    // At the debug level, an ordinary category lets its Verbose lines through too.
    const ELogVerbosity::Type Set = Verbosity;
    const ELogVerbosity::Type Allowed = Set == ELogVerbosity::Log ? ELogVerbosity::Verbose : Set;
    return Line != ELogVerbosity::Fatal && (Line > Most || Line > Allowed || GetLevelOfLine(Line, Set) < GetLogLevel());
}

void FLogCategory::Write(ELogVerbosity::Type Line, const FString& Message) const
{
    const std::string Text = std::string(Name).append(": ").append(Message.View());
    Log(GetLevelOfLine(Line, Verbosity), Text);
    if (Line == ELogVerbosity::Fatal)
    {
        throw FError(Text);
    }
}
}
