#pragma once

class AActor;

namespace Troupe::Internal
{
/// Replication writes a mirror's transform and parents as plain values. This has its world's scene catch up with them,
/// and runs no game code.
void UpdateSceneFromMirror(AActor& Mirror);
}
