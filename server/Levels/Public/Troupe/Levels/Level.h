#pragma once

#include <Troupe/World/World.h>

#include <functional>
#include <span>

namespace Troupe
{
/// A level file that has been read and checked against the game's classes. docs/gameplay/levels.md has the format.
struct FLevel
{
    static constexpr int64 Format = 1;
    static constexpr size_t MaxBytes = 32 << 20;
    static constexpr size_t MaxActors = 100'000;

    /// One for each placement, and null for an actor that is not there.
    using FActors = std::span<AActor* const>;
    /// Writes what the file says into a value of the type that it was checked for.
    using FSetter = std::function<void(void* Value, FActors Actors)>;

    struct FSetting
    {
        const FProperty* Property = nullptr;
        FSetter Set;
    };

    /// What is set in an actor or one of its components.
    struct FPart
    {
        /// None for the actor itself.
        FName Component;
        const UClass* Class = nullptr;
        std::vector<FSetting> Settings;
    };

    struct FPlacement
    {
        const UClass* Class = nullptr;
        FName Name;
        FVector Location;
        FRotator Rotation;
        FVector Scale;
        std::vector<FPart> Parts;
    };

    /// Throws FError, which starts with `File` and the line.
    static FLevel Read(const std::string& File, std::string_view Text);

    /// Makes the actors, which have yet to begin play. One whose constructor throws is logged and left out.
    std::vector<AActor*> Place(UWorld& World) const;
    /// For a world that was saved in this level: makes its Transient actors, and sets the Transient properties of the
    /// rest.
    std::vector<AActor*> PlaceUnsaved(UWorld& World, FActors Restored) const;
    /// Runs PostLoad of the object, and of all that lives in it.
    static void NoteLoaded(UObject& Object);

    std::vector<FPlacement> Placements;
};
}
