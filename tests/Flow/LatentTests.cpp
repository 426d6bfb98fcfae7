#include "StageFixture.h"

namespace
{
class Latent : public FStageFixture
{
protected:
    static FLatent Doze(const char* Name, double Seconds)
    {
        const FExitCue Exit(Name);
        co_await Sleep(Seconds);
        FCues::Note("Woke");
    }

    static FLatent DoNothing() { co_return; }

    static FLatent Descend(int32 Levels)
    {
        co_await NextTick();
        if (Levels > 0)
        {
            co_await Descend(Levels - 1);
        }
    }

    AActor* Actor = Spawn<AActor>();
};

TEST_F(Latent, RunsAtOnceUpToItsFirstWait)
{
    const FLatentHandle Handle = Actor->StartLatent(
        []() -> FLatent
        {
            FCues::Note("A");
            co_await NextTick();
            FCues::Note("B");
            co_await Sleep(0.1f);
            FCues::Note("C");
        });
    EXPECT_EQ(FCues::Take(), "A");
    EXPECT_EQ(Tick(3), "B | |");
    EXPECT_TRUE(Handle.IsRunning());
    EXPECT_EQ(Tick(), "C");
    EXPECT_FALSE(Handle.IsRunning());
    EXPECT_FALSE(Actor->StartLatent(FLatent()).IsRunning());
}

TEST_F(Latent, WaitsForAConditionOrItsTimeout)
{
    bool bOpen = false;
    const auto Body = [&](double Timeout) -> FLatent
    {
        if (co_await WaitUntil([&] { return bOpen; }, Timeout))
        {
            FCues::Note("Open");
            co_return;
        }
        FCues::Note("Late");
    };
    Actor->StartLatent(Body(0.1f));
    Actor->StartLatent(Body(60));
    EXPECT_EQ(Tick(4), "| | Late |");
    bOpen = true;
    EXPECT_EQ(Tick(), "Open");
}

TEST_F(Latent, KeepsAndFreesWhatItsLambdaCaptures)
{
    const auto Flag = std::make_shared<bool>(false);
    Actor->StartLatent(
        [Flag]() -> FLatent
        {
            co_await WaitUntil([&] { return *Flag; });
            FCues::Note("Set");
        });
    EXPECT_EQ(Tick(), "");
    *Flag = true;
    EXPECT_EQ(Tick(), "Set");
    EXPECT_EQ(Flag.use_count(), 1);
}

TEST_F(Latent, AwaitsAnotherActionOrItsHandle)
{
    const FLatentHandle First = Actor->StartLatent(
        []() -> FLatent
        {
            co_await Doze("Inner", 0);
            co_await FLatent();
            co_await Doze("Inner", 0);
        });
    Actor->StartLatent(
        [First]() -> FLatent
        {
            co_await First;
            FCues::Note("After");
        });
    EXPECT_EQ(Tick(2), "Woke Inner | Woke Inner After");
}

TEST_F(Latent, CancellingUnwindsFromTheInsideOut)
{
    const FLatentHandle Handle = Actor->StartLatent(
        []() -> FLatent
        {
            const FExitCue Exit("Outer");
            co_await Doze("Inner", 0);
        });
    Handle.Cancel();
    Handle.Cancel();
    EXPECT_EQ(FCues::Take(), "Inner Outer");
    EXPECT_EQ(Tick(), "");
}

TEST_F(Latent, OneThatCancelsItselfStartsNothingMore)
{
    FLatentHandle Handle;
    Handle = Actor->StartLatent(
        [&]() -> FLatent
        {
            co_await NextTick();
            Handle.Cancel();
            FCues::Note(Handle.IsRunning() ? "Running" : "Cancelled");
            co_await Doze("Inner", 0);
        });
    EXPECT_EQ(Tick(2), "Cancelled |");
}

TEST_F(Latent, EndsWithItsActorOrComponent)
{
    auto* First = NewObject<UStrawPart>(Actor);
    auto* Second = NewObject<UStrawPart>(Actor);
    First->RegisterComponent();
    Second->RegisterComponent();
    Actor->StartLatent(Doze("Actor", 0));
    First->StartLatent(Doze("First", 0));
    Second->StartLatent(Doze("Second", 0));

    First->DestroyComponent();
    EXPECT_EQ(FCues::Take(), "First");
    Actor->Destroy();
    EXPECT_EQ(FCues::Take(), "Actor Second");
    EXPECT_FALSE(Actor->StartLatent(Doze("Late", 0)).IsRunning());
    EXPECT_EQ(Tick(), "");
}

TEST_F(Latent, AHandleOutlivesItsWorld)
{
    auto Other = FWorldAccess::Create(NM_Standalone, nullptr);
    const FLatentHandle Handle = Other->SpawnActor<AActor>()->StartLatent(Doze("Unwound", 1));
    Other.reset();
    Handle.Cancel();
    EXPECT_FALSE(Handle.IsRunning());
    EXPECT_EQ(FCues::Take(), "Unwound");
}

TEST_F(Latent, NoLoopOverWaitsHangsTheTick)
{
    int32 Laps = 0;
    const auto Loop = [&](auto MakeWait) -> FLatent
    {
        for (;; ++Laps)
        {
            co_await MakeWait();
        }
    };
    Actor->StartLatent(Loop([] { return Sleep(0); }));
    Actor->StartLatent(Loop([] { return Sleep(-1); }));
    Actor->StartLatent(Loop([] { return Sleep(std::nan("")); }));
    Actor->StartLatent(Loop([] { return WaitUntil([] { return true; }); }));
    Actor->StartLatent(Loop([] { return FLatentHandle(); }));
    Tick(2);
    EXPECT_EQ(Laps, 10);

    Actor->StartLatent(Loop(DoNothing));
    EXPECT_EQ(Laps, 10 + 999);
    Actor->StartLatent(Loop([] { return FLatent(); }));
    Laps = 0;
    Tick();
    EXPECT_EQ(Laps, 5 + 1000 + 2000);
}

TEST_F(Latent, NestingHasALimit)
{
    const FLatentHandle Handle = Actor->StartLatent(Descend(1000));
    Tick(260);
    EXPECT_FALSE(Handle.IsRunning());
    EXPECT_TRUE(Log.Contains("more than 256 deep"));
}

TEST_F(Latent, AnExceptionGoesToTheAwaiterAndThenToTheLog)
{
    FCues::Scripts["Woke"] = Throw;
    Actor->StartLatent(
        []() -> FLatent
        {
            try
            {
                co_await Doze("First", 0);
            }
            catch (const std::runtime_error& Error)
            {
                FCues::Note(Error.what());
            }
            co_await Doze("Second", 0);
            FCues::Note("Unreached");
        });
    EXPECT_EQ(Tick(3), "Woke First boom | Woke Second |");
    EXPECT_THAT(Log.GetLines(), testing::ElementsAre(testing::EndsWith("threw: boom")));
}

TEST_F(Latent, AThrowingConditionEndsTheAction)
{
    const FLatentHandle Handle =
        Actor->StartLatent([]() -> FLatent { co_await WaitUntil([] { return Throw(), true; }); });
    Tick(2);
    EXPECT_FALSE(Handle.IsRunning());
    EXPECT_EQ(Log.GetLines().size(), 1);
}

TEST_F(Latent, NeedsItsComponentToBeRegistered)
{
    auto* Part = NewObject<UStrawPart>(Actor);
    EXPECT_THAT(ErrorOf([&] { Part->StartLatent(DoNothing()); }), testing::HasSubstr("is not registered"));
    Part->RegisterComponent();
    Part->DestroyComponent();
    EXPECT_FALSE(Part->StartLatent(Doze("Late", 0)).IsRunning());
}

TEST_F(Latent, NeedsAWorld)
{
    EXPECT_THAT(ErrorOf([] { const_cast<AGate*>(GetDefault<AGate>())->StartLatent(DoNothing()); }),
                testing::HasSubstr("is in no world yet"));
}
}
