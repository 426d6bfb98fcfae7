#pragma once

#include <Troupe/Editor/Requests.h>
#include <Troupe/Levels/Editing.h>

namespace Troupe::Editor
{
/// Changes to properties that happen all together or not at all. Staging changes nothing, and throws FError for a
/// fault.
class FTransaction
{
public:
    struct FChange
    {
        UObject* Object = nullptr;
        const FProperty* Property = nullptr;
        /// The value that the property does not have at present.
        Internal::FTypedValue Other;
    };

    /// `Edit` is given a copy of the value. Returns that, for as long as the transaction lasts.
    const void* Stage(UObject& Object, const FProperty& Property, const std::function<void(void* Value)>& Edit);
    /// A body's `properties` and `components`.
    void StageProperties(UObject& Object, const FMembers& Body, const FEditReader& Reader);
    /// Its `location`, `rotation` and `scale`.
    void StageTransform(AActor& Actor, const FMembers& Body);

    const std::vector<FChange>& GetChanges() const { return Changes; }

    /// Writes the values and tells the objects. If one of them throws, undoes it all and throws FError.
    void Commit();

private:
    void StagePart(UObject& Object, const FValue& Values, const std::string& What, const FEditReader& Reader);
    /// Doing it twice changes nothing.
    void SwapValues();

    std::vector<FChange> Changes;
    AActor* Moved = nullptr;
};
}
