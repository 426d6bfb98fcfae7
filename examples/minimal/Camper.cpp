#include "Camper.h"

#include "CampMode.h"

bool ACamper::ServerAddLogs_Validate(int32 Count)
{
    return Count > 0;
}

void ACamper::ServerAddLogs_Implementation(int32 Count)
{
    const int32 Added = FMath::Min(Count, LogsCarried);
    LogsCarried -= Added;
    GetWorld()->GetAuthGameMode<ACampMode>()->Campfire->Logs += Added;
}
