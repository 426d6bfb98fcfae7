#include <Troupe/Object/WeakObjectPtr.h>

#include <Troupe/Internal/Objects.h>

#include <utility>

namespace Troupe::Internal
{
FWeakAnchor* FObjects::HoldAnchor(const UObject& Object)
{
    if (Object.AnchorPrivate == nullptr)
    {
        Object.AnchorPrivate = new FWeakAnchor{.Object = const_cast<UObject*>(&Object), .Holders = 1};
    }
    ++Object.AnchorPrivate->Holders;
    return Object.AnchorPrivate;
}

void FObjects::ReleaseAnchor(FWeakAnchor* Anchor)
{
    if (Anchor != nullptr && --Anchor->Holders == 0)
    {
        delete Anchor;
    }
}

FWeakObjectPtr::FWeakObjectPtr(const UObject* Object)
    : Anchor(Object != nullptr ? FObjects::HoldAnchor(*Object) : nullptr)
{
}

FWeakObjectPtr::FWeakObjectPtr(const FWeakObjectPtr& Other) : Anchor(Other.Anchor)
{
    if (Anchor != nullptr)
    {
        ++Anchor->Holders;
    }
}

FWeakObjectPtr& FWeakObjectPtr::operator=(FWeakObjectPtr Other)
{
    std::swap(Anchor, Other.Anchor);
    return *this;
}

FWeakObjectPtr::~FWeakObjectPtr()
{
    FObjects::ReleaseAnchor(Anchor);
}
}
