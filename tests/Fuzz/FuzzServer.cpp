#include "Forger.h"
#include "SimActors.h"

#include <Troupe/Internal/Log.h>

#include <cstdio>
#include <cstdlib>

using namespace Troupe;

/// Whatever one client sends, the server goes on, and a bystander's mirrors stay right.
extern "C" int LLVMFuzzerTestOneInput(const uint8* Data, size_t Size)
{
    const FLogCapture Quiet;
    FTestSession Session(ASimMode::StaticClass(), {.Link = {}});
    const FTestClient& Bystander = Session.Join("0");
    FTestClient& Hostile = Session.AddClient({.Name = "1", .bTypedMirrors = false});
    FForger Forger({Data, Size}, [&](FBytesView Message) { Hostile.InjectToServer(Message); });
    Hostile.SetScriptToServer([&](FBytesView Message) { return Forger.Intercept(Message); });

    Session.Tick(Forger.TakeByte() % 8 == 0 ? 1 : 6);
    while (!Forger.IsDone())
    {
        Session.Tick(Forger.Act() ? 0 : 1);
    }
    Session.Tick(2);
    Session.Remove(Hostile);

    const std::string Difference = Session.Converge(5);
    if (!Difference.empty() || Bystander.GetState() != EClientState::Joined ||
        Bystander.GetStats().MirrorMismatches > 0)
    {
        std::fprintf(stderr, "The bystander suffered: %s%s\n", Difference.c_str(), Bystander.GetReason().c_str());
        std::abort();
    }
    return 0;
}
