#pragma once

#include "../Core/ErrorOf.h"
#include "Inventory.h"

#include <Troupe/Internal/Objects.h>

#include <gtest/gtest.h>

/// Gives each test a tree of objects, and takes back the defaults that it set.
class FObjectFixture : public testing::Test
{
protected:
    using FObjects = Troupe::Internal::FObjects;

    ~FObjectFixture() override
    {
        Troupe::ResetClassDefaults();
        UTrap::OnConstruct = UTrap::OnPostInit = UTrap::OnBeginDestroy = UTrap::Ignore;
        for (UObject* Loose : FObjects::GetInners(*GetTransientPackage()))
        {
            Loose->MarkAsGarbage();
        }
        Root.reset(FObjects::Make(*UObject::StaticClass(), nullptr, "Root"));
        Collect();
    }

    /// In the root set.
    template <class T = UItem>
    T* Make(const UClass* Class = T::StaticClass())
    {
        T* Object = NewObject<T>(Root.get(), Class);
        Object->AddToRoot();
        return Object;
    }

    void Collect() { FObjects::CollectGarbage(*Root); }
    /// Items made and not yet freed since the test began.
    int32 CountItems() const { return UItem::Alive - ItemsBefore; }

    const int32 ItemsBefore = UItem::Alive;
    Troupe::Internal::TRoot<UObject> Root{FObjects::Make(*UObject::StaticClass(), nullptr, "Root")};
};
