#include <Troupe/Core/RandomStream.h>
#include <Troupe/Protocol/SlotSet.h>

#include <gtest/gtest.h>

#include <set>

using namespace Troupe;

TEST(SlotSet, HoldsWhatASetOfNumbersWould)
{
    const FRandomStream Random(5);
    FSlotSet Slots;
    std::set<FSlot> Model;
    for (int32 Step = 0; Step < 2000; ++Step)
    {
        const auto Slot = static_cast<FSlot>(Random.RandRange(0, Step / 4));
        if (Random.FRand() < 0.6)
        {
            Slots.Add(Slot);
            Model.insert(Slot);
        }
        else
        {
            Slots.Remove(Slot);
            Model.erase(Slot);
        }
        ASSERT_EQ(Slots.Contains(Slot), Model.contains(Slot));

        FSlotSet Copy;
        Copy.Add(Slots);
        std::vector<FSlot> Below;
        for (size_t Word = 0; Word <= Copy.GetNumWords(); ++Word)
        {
            FSlotSet::ForEach(Word, Copy.GetWord(Word) & FSlotSet::GetBitsBelow(Word, Slot),
                              [&](FSlot Listed) { Below.push_back(Listed); });
        }
        ASSERT_EQ(Below, std::vector(Model.begin(), Model.lower_bound(Slot)));
    }
}
