#pragma once

#include <Troupe/Object/Class.h>

namespace Troupe::Internal
{
/// Gives a newly constructed object what SetClassDefault asked for, a subclass's values after its parent's.
void ApplyClassDefaults(UObject& Object);

const UObject* GetDefaultObject(const UClass& Class);
}
