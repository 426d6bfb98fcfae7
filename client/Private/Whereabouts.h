#pragma once

#include <Troupe/Protocol/Messages.h>

namespace Troupe
{
/// Which server of a cluster a client tries next: the one that it was last referred to, or its home, which it was given
/// at first. After a failure it tries the other, since either may have gone for good.
class FWhereabouts
{
public:
    struct FTarget
    {
        /// Empty for home.
        std::string Address;
        std::string Fingerprint;

        bool operator==(const FTarget&) const = default;
    };

    /// False if servers seem to be passing the client around, so that it should pause.
    bool Follow(const FReferral& Referral)
    {
        constexpr int32 MaxQuickHops = 3;
        constexpr size_t MaxPassBytes = 128;
        Referred = {std::string(Referral.Address), std::string(Referral.Fingerprint)};
        bAtHome = false;
        bSent = true;
        if (!Referral.Pass.empty() && Referral.Pass.size() <= MaxPassBytes)
        {
            Pass.assign(Referral.Pass.begin(), Referral.Pass.end());
        }
        return ++Hops <= MaxQuickHops;
    }

    void NoteFailure()
    {
        bAtHome = !bAtHome;
        bSent = false;
    }

    /// Returns whether a referral had led here.
    bool NoteWelcome()
    {
        Pass.clear();
        Hops = 0;
        return std::exchange(bSent, false);
    }

    FTarget GetTarget() const { return bAtHome ? FTarget() : Referred; }
    /// Is it at home, though its player may still be waiting at the other server?
    bool HasFallenBack() const { return bAtHome && !Referred.Address.empty(); }
    bool WasSent() const { return bSent; }

    FBytes Pass;

private:
    FTarget Referred;
    bool bAtHome = true;
    bool bSent = false;
    int32 Hops = 0;
};
}
