#pragma once

#include "Document.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Object/WeakObjectPtr.h>

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

namespace Troupe
{
/// What restoring leaves for later snapshots and restores to know.
struct FLedger
{
    /// By the id of a live actor or loose object: its subobjects and pointers whose classes this build lacks.
    absl::flat_hash_map<uint64, FSharedDocument> KeptParts;
    /// The world's actors and loose objects whose classes this build lacks.
    absl::flat_hash_set<uint64> KeptIds;
    /// The loose objects that have been saved or restored. While one lives, a player who points at it gets it, and
    /// not a copy.
    absl::flat_hash_map<uint64, TWeakObjectPtr<UObject>> SharedObjects;

    /// Logs each text once, however many objects it is true of.
    void Warn(const std::string& Text)
    {
        if (Warnings.insert(Text).second)
        {
            Log(ELogLevel::Warning, Text);
        }
    }

private:
    absl::flat_hash_set<std::string> Warnings;
};
}
