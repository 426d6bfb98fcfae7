#pragma once

#include <Troupe/Core/Set.h>
#include <Troupe/Internal/Extras.h>

#include <cstring>
#include <span>
#include <vector>

namespace Troupe::Internal
{
/// Where a class or a container's element has a strong pointer, or a container with some. Structs are laid flat.
struct FPointerSite
{
    ptrdiff_t Offset = 0;
    const FType* Type = nullptr;
    /// Null for a pointer.
    const std::vector<FPointerSite>* Element = nullptr;
    size_t ElementSize = 0;
    /// What the pointers here are declared to point at.
    std::vector<const UClass*> Targets;
    /// A property that was added at run time counts as a container, an FExtras with the one element in this slot.
    uint32 Slot = FExtras::NoSlot;

    /// The bytes of a container's elements.
    std::span<char> GetElements(void* Container) const
    {
        if (Slot != FExtras::NoSlot)
        {
            auto* Value = static_cast<char*>(static_cast<FExtras*>(Container)->Find(Slot));
            return {Value, Value != nullptr ? ElementSize : 0};
        }
        const size_t Count = Type->Num(Container);
        return {Count > 0 ? static_cast<char*>(Type->GetData(Container)) : nullptr, Count * ElementSize};
    }
};

using FPointerSites = std::vector<FPointerSite>;

/// Those of the object's class. They are worked out once, and last as long as the process.
const FPointerSites& GetPointerSites(const UObject& Object);
/// For a class that has been defined anew.
void UpdatePointerSites(const UClass& Class);

/// The classes that a pointer must be declared as, to lead to some objects.
class FTargetClasses
{
public:
    /// Of one of the objects.
    void Add(const UClass* Class);
    bool IsEmpty() const { return Classes.IsEmpty(); }
    FPointerSites Select(const FPointerSites& Sites) const;

private:
    TSet<const UClass*> Classes;
};

inline UObject* LoadPointer(const void* Address)
{
    UObject* Pointer = nullptr;
    std::memcpy(static_cast<void*>(&Pointer), Address, sizeof(void*));
    return Pointer;
}

template <class F>
bool VisitContainer(const FPointerSite& Site, void* Container, F& Keep);

/// Shows `Keep` each pointer that is not null, and nulls it if that returns false. Returns whether it nulled any.
template <class F>
[[gnu::always_inline]] inline bool VisitPointers(const FPointerSites& Sites, void* Owner, F& Keep)
{
    bool bNulled = false;
    for (const FPointerSite& Site : Sites)
    {
        void* Value = static_cast<char*>(Owner) + Site.Offset;
        if (Site.Element != nullptr)
        {
            bNulled |= VisitContainer(Site, Value, Keep);
        }
        else if (UObject* Target = LoadPointer(Value); Target != nullptr && !Keep(Target))
        {
            Site.Type->SetObject(Value, nullptr);
            bNulled = true;
        }
    }
    return bNulled;
}

template <class F>
[[gnu::noinline]] bool VisitContainer(const FPointerSite& Site, void* Container, F& Keep)
{
    const std::span<char> Elements = Site.GetElements(Container);
    bool bNulled = false;
    for (size_t Offset = 0; Offset < Elements.size(); Offset += Site.ElementSize)
    {
        bNulled |= VisitPointers(*Site.Element, &Elements[Offset], Keep);
    }
    if (bNulled && Site.Slot == FExtras::NoSlot)
    {
        Site.Type->Reindex(Container);
    }
    return bNulled;
}
}
