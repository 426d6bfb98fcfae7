#pragma once

#include <Troupe/Core/ValueLimits.h>

#include <string_view>

namespace Troupe
{
/// Throws FError, naming the setting, unless it is within the range.
void RequireRange(std::string_view Setting, double Value, double Low, double High);
void Validate(const FValueLimits& Limits);

/// The most that a setting in seconds or in bytes may be.
inline constexpr double MaxSettingSeconds = 1e9;
inline constexpr double MaxSettingBytes = 1 << 30;
}
