#include <Troupe/Hud/TerminalHud.h>

#include <Troupe/Core/Error.h>

namespace Troupe
{
FClient& UTerminalHud::GetClient() const
{
    if (HudClient == nullptr)
    {
        throw FError("a HUD has no client until the terminal client has made it");
    }
    return *HudClient;
}
}
