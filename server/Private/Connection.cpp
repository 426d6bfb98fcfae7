#include "Connection.h"

#include <Troupe/World/PlayerController.h>

namespace Troupe
{
FConnection::FConnection(FPeerId InPeer, APlayerController& InController, const FServerSettings& Settings, FTime Now)
    : Peer(InPeer), Player(InController.GetActorId()), Controller(&InController), HeardAt(Now), Turns(Player),
      CallLimit(Settings.MaxCallBurst), Budget(Settings.MaxBytesPerSecond)
{
}
}
