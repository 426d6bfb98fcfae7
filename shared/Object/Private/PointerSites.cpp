#include "PointerSites.h"

#include <Troupe/Object/Class.h>

#include <map>
#include <mutex>

namespace Troupe::Internal
{
namespace
{
/// `Seen` ends the recursion where a struct holds an array of its like.
void FindTargets(const FType& Type, TSet<const FType*>& Seen, std::vector<const UClass*>& OutTargets)
{
    bool bSeen = false;
    Seen.Add(&Type, &bSeen);
    if (bSeen)
    {
        return;
    }
    if (Type.Kind == ETypeKind::Object && !Type.bWeak)
    {
        OutTargets.push_back(Type.GetClass());
    }
    else if (IsContainer(Type.Kind))
    {
        FindTargets(Type.GetElement(), Seen, OutTargets);
    }
    else if (Type.Kind == ETypeKind::Struct)
    {
        for (const FProperty& Member : Type.Struct->GetProperties())
        {
            FindTargets(*Member.GetSpec().Type, Seen, OutTargets);
        }
    }
}

/// Members are reached through accessors, so their offsets are measured on a sample.
class FSiteFinder
{
public:
    const FPointerSites& Get(const UObject& Object)
    {
        const std::scoped_lock Lock(Mutex);
        const auto [Entry, bNew] = ByClass.try_emplace(Object.GetClass());
        if (bNew)
        {
            AddMembers(Entry->second, *Object.GetClass(), &Object, const_cast<UObject*>(&Object));
            AddExtras(Entry->second, *Object.GetClass());
        }
        return Entry->second;
    }

    /// In place, because heaps point at them.
    void Update(const UClass& Class)
    {
        const std::scoped_lock Lock(Mutex);
        if (const auto Entry = ByClass.find(&Class); Entry != ByClass.end())
        {
            std::erase_if(Entry->second, [](const FPointerSite& Site) { return Site.Slot != FExtras::NoSlot; });
            AddExtras(Entry->second, Class);
        }
    }

private:
    const FPointerSites& Get(const FType& Element)
    {
        const auto [Entry, bNew] = ByElement.try_emplace(&Element);
        if (bNew)
        {
            const FTypedValue Sample(Element);
            AddValue(Entry->second, Element, Sample.Get(), Sample.Get());
        }
        return Entry->second;
    }

    void AddMembers(FPointerSites& Sites, const UStruct& Struct, const void* Base, void* Owner)
    {
        for (const FProperty& Member : Struct.GetProperties())
        {
            if (!Member.IsAdded())
            {
                AddValue(Sites, *Member.GetSpec().Type, Base, Member.ContainerPtrToValuePtr(Owner));
            }
        }
    }

    void AddExtras(FPointerSites& Sites, const UClass& Class)
    {
        for (const FProperty& Property : Class.GetProperties())
        {
            const FPropertySpec& Spec = Property.GetSpec();
            if (Property.IsAdded() && !Get(*Spec.Type).empty())
            {
                FPointerSite& Site = Sites.emplace_back(FPointerSite{static_cast<ptrdiff_t>(Spec.Accessor.Offset),
                                                                     Spec.Type,
                                                                     &Get(*Spec.Type),
                                                                     Spec.Type->Size,
                                                                     {},
                                                                     Spec.Accessor.Slot});
                TSet<const FType*> Seen;
                FindTargets(*Spec.Type, Seen, Site.Targets);
            }
        }
    }

    void AddValue(FPointerSites& Sites, const FType& Type, const void* Base, void* Value)
    {
        if (Type.Kind == ETypeKind::Struct)
        {
            return AddMembers(Sites, *Type.Struct, Base, Value);
        }
        FPointerSite Site{.Type = &Type};
        TSet<const FType*> Seen;
        FindTargets(Type, Seen, Site.Targets);
        if (Site.Targets.empty())
        {
            return;
        }
        Site.Offset = static_cast<const char*>(Value) - static_cast<const char*>(Base);
        if (IsContainer(Type.Kind))
        {
            Site.Element = &Get(Type.GetElement());
            Site.ElementSize = Type.GetElement().Size;
        }
        Sites.push_back(std::move(Site));
    }

    std::recursive_mutex Mutex;
    std::map<const UClass*, FPointerSites> ByClass;
    std::map<const FType*, FPointerSites> ByElement;
};

/// Never destroyed, because objects may be freed while the process exits.
FSiteFinder& GetSiteFinder()
{
    static auto* const Finder = new FSiteFinder;
    return *Finder;
}
}

const FPointerSites& GetPointerSites(const UObject& Object)
{
    return GetSiteFinder().Get(Object);
}

void UpdatePointerSites(const UClass& Class)
{
    GetSiteFinder().Update(Class);
}

void FTargetClasses::Add(const UClass* Class)
{
    for (; Class != nullptr; Class = Class->GetSuperClass())
    {
        Classes.Add(Class);
    }
}

FPointerSites FTargetClasses::Select(const FPointerSites& Sites) const
{
    const auto IsTarget = [this](const UClass* Class) { return Classes.Contains(Class); };
    FPointerSites Selected;
    std::ranges::copy_if(Sites, std::back_inserter(Selected),
                         [&](const FPointerSite& Site) { return std::ranges::any_of(Site.Targets, IsTarget); });
    return Selected;
}
}
