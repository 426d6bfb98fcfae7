#pragma once

#include <Troupe/Client/ClientSettings.h>
#include <Troupe/Core/Value.h>

#include <troupe.h>

namespace Troupe::C
{
/// Copies a program's values into what FClient::Call takes. Throws FError if they are malformed, contain themselves, or
/// are past the settings' limits.
FValue::FArray CopyArguments(const TroupeValue* Arguments, size_t Count, const FClientSettings& Settings);
}
