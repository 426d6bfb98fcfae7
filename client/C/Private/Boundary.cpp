#include "Boundary.h"

#include <Troupe/Internal/Log.h>

#include <array>

namespace Troupe::C
{
namespace
{
/// Plain bytes, so that it needs no memory and outlives the destructors of its thread.
thread_local std::array<char, 1024> LastError;

/// Cuts between characters.
std::string_view CutText(std::string_view Text, size_t MaxBytes)
{
    size_t End = std::min(Text.size(), MaxBytes);
    while (End > 0 && End < Text.size() && (Text[End] & 0xC0) == 0x80)
    {
        --End;
    }
    return Text.substr(0, End);
}

void SetLastError(std::string_view Message)
{
    LastError[CutText(Message, LastError.size() - 1).copy(LastError.data(), LastError.size())] = '\0';
}

TroupeResult Report(TroupeResult Result, const char* Message) noexcept
{
    try
    {
        SetLastError(Printable(CutText(Message, LastError.size())));
    }
    catch (const std::bad_alloc&)
    {
        SetLastError("out of memory");
    }
    return Result;
}
}

std::string Quote(std::string_view Text)
{
    const std::string_view Start = CutText(Text, 100);
    return "'" + std::string(Start) + (Start.size() < Text.size() ? "...'" : "'");
}

TroupeResult ReportException() noexcept
{
    try
    {
        throw;
    }
    catch (const FRefusal& Refusal)
    {
        return Report(Refusal.Result, Refusal.what());
    }
    catch (const std::bad_alloc&)
    {
        return Report(TROUPE_ERROR_FAILED, "out of memory");
    }
    catch (const std::exception& Error)
    {
        return Report(TROUPE_ERROR_FAILED, Error.what());
    }
    catch (...)
    {
        return Report(TROUPE_ERROR_FAILED, "an unknown exception");
    }
}

const char* GetLastError()
{
    return LastError.data();
}
}
