#pragma once

#include <Troupe/Object/Class.h>

namespace Troupe::Internal
{
/// What a class without a C++ type adds to its parent. A property needs a name and a type, and no accessor.
struct FAdditions
{
    std::vector<FPropertySpec> Properties;
    std::vector<FStateSpec> States;
    std::vector<FFunctionSpec> Functions;
    EClassFlags Flags = EClassFlags::None;
    FMetadata Metadata;
    std::shared_ptr<const FClassScript> Script;
};

/// Classes that are made at run time. Change one only on the thread of its objects, with no game code on the stack.
class FDerivedClasses
{
public:
    /// Makes the class known by name. Throws FError if a name is taken, or for a fault in the states.
    static UClass& Derive(std::string Name, UClass& Super, FAdditions Additions = {});
    /// Replaces all that the class adds. Its descendants have to be redefined next, and so has it if this throws. A
    /// property that keeps its name and type keeps its values, and what pointed at the old definition stays valid.
    static void Redefine(UClass& Class, FAdditions Additions);
    /// Frees its name. The class itself lasts.
    static void Withdraw(const UClass& Class);

    /// Has the next default object made anew. The old one lasts, since someone may point at it.
    static void RetireDefaults(const UClass& Class);
    static void RetireAllDefaults();
};
}
