#include "Web/Request.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>

#include <utility>

namespace Troupe
{
std::string FWebRequest::GetHeader(std::string_view Name) const
{
    std::string Joined;
    for (const auto& [Each, Value] : Headers)
    {
        if (absl::EqualsIgnoreCase(Each, {Name.data(), Name.size()}))
        {
            absl::StrAppend(&Joined, Joined.empty() ? "" : ",", absl::StripAsciiWhitespace(Value));
        }
    }
    return Joined;
}

FRequestReader::FRequestReader()
{
    http_parser_init(&State, HTTP_REQUEST);
    State.data = this;
}

FRequestReader::EProgress FRequestReader::Read(FBytesView& Bytes)
{
    static constexpr http_parser_settings Callbacks{
        .on_url = OnTarget, .on_header_field = OnName, .on_header_value = OnValue, .on_headers_complete = OnEndOfHead};

    const size_t Taken = http_parser_execute(&State, &Callbacks, reinterpret_cast<const char*>(Bytes.data()),
                                             std::min(Bytes.size(), MaxBytes - BytesRead));
    Bytes = Bytes.subspan(Taken);
    BytesRead += Taken;
    if (State.http_errno != HPE_OK)
    {
        return EProgress::Malformed;
    }
    if (bWhole)
    {
        return EProgress::Whole;
    }
    return BytesRead == MaxBytes ? EProgress::TooLarge : EProgress::Unfinished;
}

int FRequestReader::OnTarget(http_parser* Parser, const char* Text, size_t Size)
{
    static_cast<FRequestReader*>(Parser->data)->Request.Target.append(Text, Size);
    return 0;
}

int FRequestReader::OnName(http_parser* Parser, const char* Text, size_t Size)
{
    FRequestReader& Self = *static_cast<FRequestReader*>(Parser->data);
    if (!std::exchange(Self.bInName, true))
    {
        Self.Request.Headers.emplace_back();
    }
    Self.Request.Headers.back().first.append(Text, Size);
    return 0;
}

int FRequestReader::OnValue(http_parser* Parser, const char* Text, size_t Size)
{
    FRequestReader& Self = *static_cast<FRequestReader*>(Parser->data);
    if (Self.Request.Headers.empty())
    {
        return -1;
    }
    Self.bInName = false;
    Self.Request.Headers.back().second.append(Text, Size);
    return 0;
}

int FRequestReader::OnEndOfHead(http_parser* Parser)
{
    constexpr int ReadNoFurther = 2;

    FRequestReader& Self = *static_cast<FRequestReader*>(Parser->data);
    Self.Request.Method = http_method_str(static_cast<http_method>(Parser->method));
    Self.Request.bUpgrade = Parser->upgrade != 0 && Parser->http_major == 1 && Parser->http_minor >= 1;
    Self.bWhole = true;
    return ReadNoFurther;
}
}
