#pragma once

#include <Troupe/Object/Class.h>

#include <memory>

namespace Troupe::Internal
{
/// A whole value that the editor has made a class's default. It points at nothing that can end.
struct FEditedDefault
{
    const UClass* Class = nullptr;
    /// None for a property of the class itself.
    FName Subobject;
    /// The class that `Property` belongs to, which a subclass's subobject of that name need not be.
    const UClass* Holder = nullptr;
    const FProperty* Property = nullptr;
    std::shared_ptr<const FTypedValue> Value;
};

std::vector<FEditedDefault> GetEditedDefaults();
/// Replaces them all. They work as SetClassDefault does, and after it, but leave it to the caller to edit the default
/// objects that exist, at which games may point.
void SetEditedDefaults(std::vector<FEditedDefault> Edited);
}
