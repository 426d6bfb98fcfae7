#include "Writes.h"

#include <limits>

namespace
{
template <class T>
T PickExtreme(FDice& Dice)
{
    using FLimits = std::numeric_limits<T>;
    return Dice.OneOf<T>({0, 1, FLimits::lowest(), FLimits::max(), FLimits::infinity(), FLimits::quiet_NaN()});
}

template <class T, class F>
void EditArray(TArray<T>& Array, FDice& Dice, F&& EditElement)
{
    const int32 Index = Dice.Below(Array.Num() + 1);
    const int32 Action = Index == Array.Num() ? 0 : Dice.Below(12);
    if (Action < 5)
    {
        Array.Insert(T(), Index);
    }
    if (Action < 8)
    {
        EditElement(Array[Index]);
    }
    else if (Action == 8)
    {
        Array.RemoveAt(Index);
    }
    else if (Action == 9)
    {
        Array.RemoveAtSwap(Index);
    }
    else if (Action == 10)
    {
        std::swap(Array[0], Array[Index]);
    }
    else
    {
        Array.Empty();
    }
}

void EditItem(FSimItem& Item, FDice& Dice)
{
    Item.Name = Dice.OneOf<FName>({NAME_None, "Sword", "sword", "Щит"});
    Item.Count = PickExtreme<int16>(Dice);
    EditArray(Item.Weights, Dice, [&](float& Weight) { Weight = PickExtreme<float>(Dice); });
}

void WriteContainer(FSimValues& Values, FDice& Dice, bool bMayBeLarge)
{
    const int32 Key = Dice.Below(4);
    switch (Dice.Below(8))
    {
    case 0: Values.Numbers.SetNum(bMayBeLarge && Dice.Percent(30) ? 1500 : Key); break;
    case 1: Values.Tags.Add(FString::FromInt(Key)); break;
    case 2: Values.Tags.Remove(FString::FromInt(Key)); break;
    case 3: EditArray(Values.Doors.FindOrAdd(Key), Dice, [&](bool& bOpen) { bOpen = Dice.Percent(50); }); break;
    case 4: Values.Doors.Remove(Key); break;
    case 5: EditArray(Values.Items, Dice, [&](FSimItem& Item) { EditItem(Item, Dice); }); break;
    default: EditArray(Values.Numbers, Dice, [&](int32& Number) { Number = Key; }); break;
    }
}
}

void WriteSomething(FSimValues& Values, FDice& Dice, bool bMayBeLarge)
{
    const int32 Few = Dice.Below(3);
    switch (Dice.Below(24))
    {
    case 0: Values.bFlag = !Values.bFlag; break;
    case 1: Values.Small = PickExtreme<int8>(Dice); break;
    case 2: Values.Signed = PickExtreme<int64>(Dice); break;
    case 3: Values.Unsigned = Few == 0 ? Dice.Word() : PickExtreme<uint64>(Dice); break;
    case 4: Values.Single = PickExtreme<float>(Dice); break;
    case 5: Values.Double = PickExtreme<double>(Dice); break;
    case 6: Values.Stepped += 0.1f * static_cast<float>(Few - 1); break;
    case 7: Values.Mood = static_cast<ESimMood>(Few); break;
    case 8:
        Values.Story = std::string(bMayBeLarge && Dice.Percent(25) ? 3000 : Few, static_cast<char>('a' + Few));
        break;
    case 9: Values.Title = Few == 0 ? FText() : FText::AsLocalizable("Sim", "Title", FString::FromInt(Few)); break;
    case 10: Values.Transform = FTransform(FRotator(0, 30.0 * Few, 0), FVector(Few, 0, 0)); break;
    case 11: Values.Aim = FVector2D(Few, -Few); break;
    case 12: Values.Cell = FIntPoint(Few, PickExtreme<int32>(Dice)); break;
    case 13: Values.Class = Dice.OneOf<UClass*>({nullptr, APawn::StaticClass(), ASimActor::StaticClass()}); break;
    case 14:
    case 15:
    case 16: Values.Health = 50 * Few; break;
    default: WriteContainer(Values, Dice, bMayBeLarge); break;
    }
}
