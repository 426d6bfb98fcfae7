#include "Forger.h"
#include "Writes.h"

#include <Troupe/Internal/Log.h>

using namespace Troupe;

namespace
{
/// Having one makes the client describe everything that it gets.
struct FListener final : IMirrorListener
{
    void OnSpawn(const FMirror& Mirror) override { Mirror.ToValue().ToJson(); }
};
}

/// Whatever a server sends, a client with typed and dynamic mirrors keeps running or fails cleanly.
extern "C" int LLVMFuzzerTestOneInput(const uint8* Data, size_t Size)
{
    const FLogCapture Quiet;
    FTestSession Session(ASimMode::StaticClass(), {.Link = {}});
    FTestClient& Client = Session.AddClient({.Name = "0", .MaxMirrorBytes = 64 << 20});
    FListener Listener;
    Client.SetListener(&Listener);
    FForger Forger({Data, Size}, [&](FBytesView Message) { Client.InjectToClient(Message); });
    Client.SetScriptToClient([&](FBytesView Message) { return Forger.Intercept(Message); });

    FDice Dice(Forger.TakeByte());
    auto* Actor = Session.GetWorld().SpawnActor<ASimActor>();
    Actor->Target = Actor;
    Actor->Friends.Add(Actor);
    Actor->Part = Actor->FindComponentByClass<USimComponent>();
    const auto Play = [&](int32 Ticks)
    {
        for (int32 Step = 0; Step < Ticks; ++Step)
        {
            WriteSomething(Actor->Values, Dice, true);
            WriteSomething(Actor->Part->Values, Dice, false);
            Dice.Percent(50) ? Actor->MulticastReliable(Step, Actor->Part->Values)
                             : Actor->MulticastUnreliable(Step, Actor->Part->Values);
            Session.Tick();
        }
    };

    // Starting early lets the damage hit the manifest.
    Play(Dice.Percent(25) ? 1 : 7);
    while (!Forger.IsDone() && Client.GetState() != EClientState::Failed)
    {
        Play(Forger.Act() ? 0 : 1);
    }
    Play(6);
    Client.Dump().ToJson();
    Client.GetPawnId();
    return 0;
}
