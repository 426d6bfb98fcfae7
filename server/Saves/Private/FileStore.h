#pragma once

#include "DiskThread.h"
#include "SaveFile.h"

#include <absl/container/flat_hash_map.h>

namespace Troupe
{
/// Keeps players in the save file, where every save is the state of one moment, in one transaction. So a player who
/// leaves is not written at once, but with the next save of the world: otherwise a crash could bring back both the
/// player and the chest with the same coin.
class FFileStore final : public IPlayerStore
{
public:
    FFileStore(FSaveFile& InFile, FDiskThread& InDisk) : File(InFile), Disk(InDisk) {}

    void Claim(const FPlayerRequest& Request, std::function<void(FPlayerReading)> OnRead) override;
    void Leave(FSaveRow Row) override;
    void Release(const std::string& /*Key*/) override {}
    std::unique_ptr<IWrite> BeginWrite() override;
    uint64 GetUnsavedBytes() const override { return UnsavedBytes; }

private:
    class FWrite;

    FSaveFile& File;
    FDiskThread& Disk;
    /// Those who have left since the last good save.
    absl::flat_hash_map<std::string, FSaveRow> Departed;
    uint64 UnsavedBytes = 0;
};
}
