#include "StageFixture.h"

#include <Troupe/Internal/DerivedClasses.h>
#include <Troupe/Internal/Registry.h>

namespace
{
using States = FStageFixture;
using ESentry = ASentry::States;
using testing::HasSubstr;

TEST_F(States, TheAutoStateBeginsAfterBeginPlay)
{
    const ASentry* Sentry = World->SpawnActor<ASentry>();
    EXPECT_EQ(FCues::Take(), "BeginPlay Idle.Begin");
    EXPECT_EQ(Sentry->GetStateName(), FName("Idle"));
    EXPECT_TRUE(Spawn<AGate>()->GetStateName().IsNone());
}

TEST_F(States, AStateChosenBeforeOrInBeginPlayReplacesTheAutoState)
{
    auto* Sentry = World->SpawnActorDeferred<ASentry>(ASentry::StaticClass(), {});
    Sentry->GotoState(ESentry::Walk);
    EXPECT_EQ(FCues::Take(), "");
    Sentry->FinishSpawning({});
    EXPECT_EQ(FCues::Take(), "BeginPlay Walk.Begin(None)");

    for (const FName& Choice : {ESentry::Run, NAME_None})
    {
        Sentry = World->SpawnActorDeferred<ASentry>(ASentry::StaticClass(), {});
        FCues::Scripts["BeginPlay"] = [&] { Sentry->GotoState(Choice); };
        Sentry->FinishSpawning({});
        EXPECT_EQ(Sentry->GetStateName(), Choice);
    }
}

TEST_F(States, OneEndsBeforeTheNextBegins)
{
    ASentry* Sentry = Spawn<ASentry>();
    Sentry->GotoState("walk");
    Sentry->GotoState(ESentry::Walk);
    EXPECT_EQ(FCues::Take(), "Idle.End Walk.Begin(Idle)");
    EXPECT_EQ(Sentry->GetStateName().View(), "Walk");

    Sentry->GotoState(ESentry::Nap);
    Sentry->GotoState(NAME_None);
    EXPECT_EQ(FCues::Take(), "Walk.End(Nap) Begin(Walk) Nap.Start End(None) Nap.Unwind");
    EXPECT_TRUE(Sentry->IsInState(NAME_None));
}

TEST_F(States, AnUnknownNameThrowsAndChangesNothing)
{
    ASentry* Sentry = Spawn<ASentry>();
    EXPECT_EQ(ErrorOf([&] { Sentry->GotoState("Command"); }), "ASentry has no state named Command");
    EXPECT_TRUE(Sentry->IsInState(ESentry::Idle));
}

TEST_F(States, AFunctionFallsBackToTheParentStateAndThenTheClass)
{
    ASentry* Sentry = Spawn<ASentry>();
    EXPECT_EQ(Sentry->GetSpeed(), 0);
    Sentry->GotoState(ESentry::Run);
    EXPECT_EQ(Sentry->GetSpeed(), 200);
    EXPECT_EQ(Sentry->Hurt(4), 4);
    int32 Echoes = 0;
    Sentry->Hear("bell", Echoes);
    EXPECT_EQ(FCues::Take(), "Idle.End Walk.Begin(Idle) Walk.Hear Hear:bell");
    EXPECT_EQ(Echoes, 2);
    EXPECT_TRUE(Sentry->IsInState(ESentry::Walk));
    EXPECT_FALSE(Sentry->IsInState(ESentry::Idle));
    EXPECT_FALSE(Sentry->IsInState(NAME_None));
}

TEST_F(States, ASuperCallIsNotMisledByAChangeOfState)
{
    ASentry* Sentry = Spawn<ASentry>();
    Sentry->GotoState(ESentry::Walk);
    FCues::Take();
    FCues::Scripts["Walk.Hear"] = [&] { Sentry->GotoState(ESentry::Run); };
    int32 Echoes = 0;
    Sentry->Hear("bell", Echoes);
    EXPECT_EQ(FCues::Take(), "Walk.Hear Walk.End(Run) Walk.Begin(Walk) Hear:bell");
}

TEST_F(States, ASubclassAddsExtendsAndReplaces)
{
    ACaptain* Captain = Spawn<ACaptain>();
    EXPECT_EQ(Captain->GetStateName(), ACaptain::States::Command);
    EXPECT_EQ(Captain->GetSpeed(), 220);
    Captain->GotoState(ACaptain::States::Idle);
    EXPECT_EQ(FCues::Take(), "Walk.End(Idle) Begin(Command)");

    Captain->GotoState(ACaptain::States::Nap);
    FCues::Take();
    EXPECT_EQ(Tick(4), "| | Nap.Wake | Nap.Done Nap.Unwind End(Idle) Begin(Nap)");
}

TEST_F(States, TickIsOverriddenAndRunsBesideLatentCode)
{
    ASentry* Sentry = Spawn<ASentry>();
    Sentry->bNotesTicks = true;
    Sentry->GotoState(ESentry::Walk);
    EXPECT_EQ(Tick(), "Idle.End Walk.Begin(Idle) Walk.Tick Tick");
    Sentry->GotoState(ESentry::Nap);
    FCues::Take();
    EXPECT_EQ(Tick(5), "Tick | Tick | Nap.Wake Tick | Nap.Done Nap.Unwind Tick | Tick");
}

TEST_F(States, AStateTicksWithoutTheActorAskingForTicks)
{
    AGate* Gate = Spawn<AGate>();
    EXPECT_EQ(Tick(), "");
    Gate->GotoState(AGate::States::Closing);
    EXPECT_EQ(Tick(), "Closing.Tick");
    Gate->SetActorTickEnabled(false);
    EXPECT_EQ(Tick(), "");
}

TEST_F(States, LatentCodeThatLeavesItsStateEndsAtItsNextWait)
{
    ASentry* Sentry = Spawn<ASentry>();
    Sentry->GotoState(ESentry::Nap);
    FCues::Take();
    FCues::Scripts["Nap.Wake"] = [&] { Sentry->GotoState(ESentry::Idle); };
    EXPECT_EQ(Tick(4), "| | Nap.Wake End(Idle) Idle.Begin Nap.Unwind |");

    FCues::Scripts["Nap.Start"] = [&] { Sentry->Destroy(); };
    Sentry->GotoState(ESentry::Nap);
    EXPECT_EQ(Tick(3), "Idle.End Begin(Idle) Nap.Start End(None) EndPlay Nap.Unwind | |");
}

TEST_F(States, DestroyEndsTheStateOnceAndForGood)
{
    ASentry* Sentry = Spawn<ASentry>();
    Sentry->GotoState(ESentry::Nap);
    FCues::Take();
    FCues::Scripts["End"] = [&] { Sentry->GotoState(ESentry::Walk); };
    Sentry->Destroy();
    EXPECT_EQ(FCues::Take(), "End(None) Nap.Unwind EndPlay");

    Sentry = Spawn<ASentry>();
    FCues::Scripts["Idle.End"] = [&] { Sentry->Destroy(); };
    Sentry->GotoState(ESentry::Walk);
    EXPECT_EQ(FCues::Take(), "Idle.End EndPlay");
}

TEST_F(States, BeginStateAndEndStateMayRedirect)
{
    ASentry* Sentry = Spawn<ASentry>();
    FCues::Scripts["Idle.End"] = [&] { Sentry->GotoState(ESentry::Walk); };
    Sentry->GotoState(ESentry::Nap);
    EXPECT_EQ(FCues::Take(), "Idle.End Walk.Begin(Idle)");

    FCues::Scripts["Begin"] = [&] { Sentry->GotoState(ESentry::Idle); };
    Sentry->GotoState(ESentry::Nap);
    EXPECT_EQ(FCues::Take(), "Walk.End(Nap) Begin(Walk) End(Idle) Idle.Begin");
}

TEST_F(States, AThrowingEventIsLoggedAndTheChangeGoesOn)
{
    ASentry* Sentry = Spawn<ASentry>();
    FCues::Scripts = {{"Idle.End", Throw}, {"Begin", Throw}};
    Sentry->GotoState(ESentry::Nap);
    EXPECT_EQ(FCues::Take(), "Idle.End Begin(Idle) Nap.Start");
    EXPECT_THAT(Log.GetLines(), testing::ElementsAre(HasSubstr("::EndState"), HasSubstr("::BeginState")));
}

TEST_F(States, StatesThatSendEachOtherBackAndForthAreStopped)
{
    ASentry* Sentry = Spawn<ASentry>();
    FCues::Scripts["Nap.Start"] = [&] { Sentry->GotoState(ESentry::Idle); };
    FCues::Scripts["Idle.Begin"] = [&] { Sentry->GotoState(ESentry::Nap); };
    Sentry->GotoState(ESentry::Nap);
    EXPECT_THAT(Log.GetLines(), testing::ElementsAre(HasSubstr("from Idle to Nap: it has changed state 100 times")));

    Sentry->GotoState(ESentry::Walk);
    EXPECT_TRUE(Sentry->IsInState(ESentry::Walk));
}

TEST_F(States, StatesThatHandOneCallBackAndForthAreStopped)
{
    ASentry* Sentry = Spawn<ASentry>();
    FCues::Scripts["Walk.Steer"] = [&]
    {
        Sentry->GotoState(ESentry::Idle);
        Sentry->ServerSteer(true);
    };
    EXPECT_THAT(ErrorOf([&] { Sentry->ServerSteer(true); }), HasSubstr("100 times in one call"));
    Sentry->GotoState(ESentry::Nap);
    EXPECT_TRUE(Sentry->IsInState(ESentry::Nap));
}

TEST_F(States, AFloodOfInputsInOneTickDoesNotUseUpTheChanges)
{
    ASentry* Sentry = Spawn<ASentry>();
    FCues::Scripts["Walk.Steer"] = [&] { Sentry->GotoState(ESentry::Idle); };
    for (int32 Input = 0; Input < 600; ++Input)
    {
        Sentry->ServerSteer(true);
    }
    Sentry->GotoState(ESentry::Nap);
    EXPECT_TRUE(Sentry->IsInState(ESentry::Nap));
}

TEST_F(States, AClassMadeAtRunTimeHasStatesOfItsOwn)
{
    using namespace Troupe::Internal;
    static UClass* Class = nullptr;
    const auto Speed = [Bonus = 7.f](UObject* Object, void* const* Arguments, void* Result)
    {
        InvokeOverridden(*Cast<AActor>(Object), *Class, "Sneak", FindStateSlot(*Class, "GetSpeed"), Arguments, Result);
        *static_cast<float*>(Result) += Bonus;
    };
    const auto Code = [](UObject* /*Object*/, void* const* /*Arguments*/, void* Result)
    {
        *static_cast<FLatent*>(Result) = []() -> FLatent
        {
            co_await NextTick();
            FCues::Note("Script");
        };
    };
    static UClass* const Derived = Class = &Troupe::Internal::FDerivedClasses::Derive(
        "AScriptedSentry", *ASentry::StaticClass(),
        {.States = {{.Name = "Sneak",
                     .Parent = "Walk",
                     .bAuto = true,
                     .Overrides = {{"GetSpeed", Speed}, {"Latent", Code}}}}});

    EXPECT_EQ(World->SpawnActor<ASentry>(Derived)->GetSpeed(), 107);
    EXPECT_EQ(Tick(), "BeginPlay Walk.Begin(None) Script Walk.Tick");
}

TEST_F(States, AClassWithBadStatesIsNotMade)
{
    const auto Derive = [](const Troupe::Internal::FStateSpec& State)
    {
        return ErrorOf(
            [&] { Troupe::Internal::FDerivedClasses::Derive("ABad", *ASentry::StaticClass(), {.States = {State}}); });
    };
    EXPECT_EQ(Derive({"Sneak", "Creep"}), "ABad has no state Creep to be the parent of Sneak");
    EXPECT_EQ(Derive({"Walk", "Run"}), "the parents of ABad's state Walk form a ring");
    EXPECT_EQ(Derive({"None"}), "ABad has a state named None, which stands for no state");
    EXPECT_EQ(Derive({.Name = "Walk", .Overrides = {{"Ring", nullptr}}}), "ABad has no UFUNCTION(Stateful) named Ring");
    EXPECT_EQ(Troupe::FindClass("ABad"), nullptr);
}
}
