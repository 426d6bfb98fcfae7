#pragma once

#include "Setting.h"

namespace Troupe
{
/// Gives each setting what its TROUPE_* variable holds.
void ReadVariables(FSettingList& Settings);
/// Only a warning, because a process does not choose its environment. It passes over what Kubernetes puts there.
void WarnOfUnknownVariables(const FSettingList& Settings);
}
