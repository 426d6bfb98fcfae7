#include <Troupe/Core/CString.h>

#include <absl/strings/ascii.h>
#include <absl/strings/strip.h>

#include <charconv>

namespace
{
template <typename T>
T ReadLeadingNumber(const TCHAR* Text)
{
    const auto Digits = absl::StripPrefix(absl::StripLeadingAsciiWhitespace(absl::NullSafeStringView(Text)), "+");
    T Number = 0;
    std::from_chars(Digits.begin(), Digits.end(), Number);
    return Number;
}
}

int32 FCString::Atoi(const TCHAR* Text)
{
    return ReadLeadingNumber<int32>(Text);
}

int64 FCString::Atoi64(const TCHAR* Text)
{
    return ReadLeadingNumber<int64>(Text);
}

float FCString::Atof(const TCHAR* Text)
{
    return ReadLeadingNumber<float>(Text);
}

double FCString::Atod(const TCHAR* Text)
{
    return ReadLeadingNumber<double>(Text);
}
