#pragma once

#include "Ledger.h"
#include "Packing.h"
#include "Redirects.h"

namespace Troupe
{
/// Puts saved values into the properties that have their names today.
class FUnpacker
{
public:
    struct FTarget
    {
        UObject* Object = nullptr;
        /// It is missing only because this build lacks a class.
        bool bKept = false;
    };

    class ITargets
    {
    public:
        virtual FTarget Find(const FReference& Reference) = 0;

    protected:
        ~ITargets() = default;
    };

    FUnpacker(const FRedirects& InRedirects, FLedger& InLedger, ITargets& InTargets)
        : Redirects(InRedirects), Ledger(InLedger), Targets(InTargets)
    {
    }

    /// Both return links, without their holder, for the pointers whose targets are kept. This one throws FError, naming
    /// the property, for a value that no longer fits.
    std::vector<FLink> Unpack(const FSavedObject& Record, UObject& InObject);
    /// Fills in the pointer, if it is still there and null.
    std::vector<FLink> Follow(const FLink& Link, UObject& InObject);

private:
    struct FMatch
    {
        /// Null if the build no longer saves it.
        const FProperty* Property = nullptr;
        bool bGivenUp = false;
    };

    /// A property, or else an element.
    struct FStep
    {
        const FProperty* Property = nullptr;
        uint32 Index = 0;
    };

    const std::vector<FMatch>& Match(const FSavedType& Saved, const UStruct& Struct);
    std::optional<std::string> FindRedirect(const UStruct& Struct, const std::string& SavedName) const;
    void UnpackMembers(FPackReader& Reader, const FSavedType& Saved, const UStruct& Struct, void* Owner);
    void UnpackOrGiveUp(FPackReader& Reader, const FSavedType& Saved, const Internal::FType& Type, void* Value);
    void UnpackValue(FPackReader& Reader, const FSavedType& Saved, const Internal::FType& Type, void* Value);
    void UnpackElements(FPackReader& Reader, const FSavedType& Saved, const Internal::FType& Type, void* Value);
    void UnpackPointer(FPackReader& Reader, const Internal::FType& Type, void* Value);
    void FollowMember(const FLink& Link, const UStruct& Struct, void* Owner);
    void FollowValue(const FLink& Link, const Internal::FType& Type, void* Value);
    FNamePath GetSlot() const;

    const FRedirects& Redirects;
    FLedger& Ledger;
    ITargets& Targets;
    absl::flat_hash_map<std::pair<const FSavedType*, const UStruct*>, std::unique_ptr<std::vector<FMatch>>> Matches;

    UObject* Object = nullptr;
    /// Of the actor or loose object that it is, or lives in.
    uint64 Id = 0;
    const FLayout* Layout = nullptr;
    /// The way from the object to the value at hand. After an exception, to the value at fault.
    std::vector<FStep> Steps;
    std::vector<FLink> Links;
};
}
