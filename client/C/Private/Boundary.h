#pragma once

#include <Troupe/Core/Error.h>

#include <troupe.h>

#include <string>
#include <string_view>

// What stands between C and C++: exceptions become results, and pointers are checked before they are used.

namespace Troupe::C
{
/// An error with a result of its own. Any other exception is TROUPE_ERROR_FAILED.
class FRefusal final : public FError
{
public:
    FRefusal(TroupeResult InResult, const std::string& Message) : FError(Message), Result(InResult) {}

    TroupeResult Result;
};

/// For messages: the text in quotes, and cut if it is long.
std::string Quote(std::string_view Text);

/// Makes the exception that is being handled this thread's last error.
TroupeResult ReportException() noexcept;
const char* GetLastError();

template <class F>
TroupeResult Guard(F&& Body) noexcept
{
    try
    {
        Body();
        return TROUPE_OK;
    }
    catch (...)
    {
        return ReportException();
    }
}

template <class T>
T* Require(T* Argument, const char* Name)
{
    if (Argument == nullptr)
    {
        throw FRefusal(TROUPE_ERROR_ARGUMENT, std::string(Name) + " is null");
    }
    return Argument;
}

/// Zeroes an output first thing, so that it is zero after any error.
template <class T>
T& RequireOutput(T* Output, const char* Name)
{
    return *Require(Output, Name) = {};
}

inline std::string_view OrEmpty(const char* Text)
{
    return Text != nullptr ? Text : "";
}
}
