#include "StageFixture.h"

namespace
{
using Interfaces = FStageFixture;

TEST_F(Interfaces, AreFoundByCastAndByReflection)
{
    AActor* Captain = Spawn<ACaptain>();
    AActor* Gate = Spawn<AGate>();
    EXPECT_TRUE(Captain->Implements<UHurtable>());
    EXPECT_FALSE(Captain->Implements<UBurnable>());
    EXPECT_FALSE(Gate->Implements<UHurtable>());
    EXPECT_TRUE(UStrawPart::StaticClass()->ImplementsInterface(UHurtable::StaticClass()));
    EXPECT_FALSE(UStrawPart::StaticClass()->ImplementsInterface(nullptr));
    EXPECT_FALSE(UStrawPart::StaticClass()->ImplementsInterface(UObject::StaticClass()));

    EXPECT_EQ(Cast<IHurtable>(Gate), nullptr);
    EXPECT_EQ(Cast<AActor>(Cast<IHurtable>(Captain)), Captain);
    EXPECT_THAT(ErrorOf([&] { NewObject<UHurtable>(Gate); }), testing::HasSubstr("abstract"));
}

TEST_F(Interfaces, ACallGoesByTheActorsState)
{
    AActor* Sentry = Spawn<ASentry>();
    EXPECT_EQ(Cast<IHurtable>(Sentry)->Hurt(2), 2);
    Sentry->GotoState(ASentry::States::Nap);
    EXPECT_EQ(Cast<IHurtable>(Sentry)->Hurt(2), 6);
}

TEST_F(Interfaces, TheirFunctionsAreCalledByName)
{
    auto* Straw = NewObject<UStrawPart>(Spawn<AActor>());
    int32 Amount = 2;
    int32 Total = 0;
    void* const Argument = &Amount;
    Straw->GetClass()->FindFunction("Burn")->GetSpec().Invoke(Straw, nullptr, nullptr);
    Straw->GetClass()->FindFunction("Hurt")->GetSpec().Invoke(Straw, &Argument, &Total);
    EXPECT_EQ(Total, 7);
}

TEST_F(Interfaces, APropertyHoldsOnlyAnImplementerAndIsNulledWithIt)
{
    AStagehand* Hand = Spawn<AStagehand>();
    Hand->Victim = Hand;
    EXPECT_FALSE(Hand->Victim);

    ASentry* Sentry = Spawn<ASentry>();
    Hand->Victim = Sentry;
    EXPECT_EQ(Hand->Victim->Hurt(3), 3);
    Sentry->Destroy();
    Tick();
    EXPECT_EQ(Hand->Victim.GetObject(), nullptr);
}
}
