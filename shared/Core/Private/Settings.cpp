#include <Troupe/Internal/Settings.h>

#include <Troupe/Core/Error.h>
#include <Troupe/Core/String.h>

namespace Troupe
{
void RequireRange(std::string_view Setting, double Value, double Low, double High)
{
    if (!(Value >= Low) || !(Value <= High))
    {
        throw FError(std::string(Setting) +
                     *FString::Printf(" is %.10g, and must be from %.10g to %.10g", Value, Low, High));
    }
}

void Validate(const FValueLimits& Limits)
{
    RequireRange("MaxStringBytes", Limits.MaxStringBytes, 1, MaxSettingBytes);
    RequireRange("MaxContainerElements", Limits.MaxContainerElements, 1, MaxSettingBytes);
    RequireRange("MaxNesting", Limits.MaxNesting, 2, 128);
}
}
