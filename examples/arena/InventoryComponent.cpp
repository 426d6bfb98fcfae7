#include "InventoryComponent.h"

int32 UInventoryComponent::GetRoomFor(TSubclassOf<UItemType> Item) const
{
    return Item != nullptr ? FMath::Max(0, Item.GetDefaultObject()->MaxCount - GetCount(Item)) : 0;
}

int32 UInventoryComponent::Add(const FItemStack& Stack)
{
    const int32 Added = FMath::Clamp(Stack.Count, 0, GetRoomFor(Stack.Item));
    if (Added > 0)
    {
        Counts.FindOrAdd(Stack.Item) += Added;
    }
    return Added;
}

bool UInventoryComponent::CanAfford(const TArray<FItemStack>& Cost) const
{
    return !Cost.ContainsByPredicate([this](const FItemStack& Stack) { return GetCount(Stack.Item) < Stack.Count; });
}

bool UInventoryComponent::TrySpend(const TArray<FItemStack>& Cost)
{
    if (!CanAfford(Cost))
    {
        return false;
    }
    for (const FItemStack& Stack : Cost)
    {
        Counts.FindOrAdd(Stack.Item) -= Stack.Count;
    }
    return true;
}
