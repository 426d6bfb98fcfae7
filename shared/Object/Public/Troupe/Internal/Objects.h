#pragma once

#include <Troupe/Object/WeakObjectPtr.h>

#include <exception>
#include <memory>
#include <string_view>

namespace Troupe::Internal
{
/// Makes and frees objects. Objects form trees by their outers; a world is the root of one.
class FObjects
{
public:
    /// With a null outer, the object is a root and the caller frees it with DeleteRoot.
    static UObject* Make(const UClass& Class, UObject* Outer, const FName& Name, bool bTemplate = false);
    static void DeleteRoot(UObject* Root);

    /// Frees what was marked as garbage under `Root`, and nulls the properties that point at it, there and in the
    /// objects without an outer. Only call it when no game code is on the stack.
    static void CollectGarbage(UObject& Root);
    static bool HoldsGarbage(const UObject& Root) { return Root.bHoldsGarbagePrivate; }

    static const FWeakAnchor* GetAnchor(const UObject& Object) { return Object.AnchorPrivate; }
    static FWeakAnchor* HoldAnchor(const UObject& Object);
    static void ReleaseAnchor(FWeakAnchor* Anchor);
    static void MarkAsGarbage(UObject& Object);
    /// What is left to do when an object's destructors have run, or its constructor threw.
    static void Abandon(UObject& Object);

    /// The outer of the objects that this thread made without one.
    static UObject& GetThreadRoot();
    /// `Stem`, and a number that the outer has not given out before.
    static FName MakeUniqueName(std::string_view Stem, UObject& Outer);
    /// Oldest first, with garbage that is not freed yet.
    static const TArray<UObject*>& GetInners(const UObject& Object) { return Object.InnersPrivate; }
    static UObject* FindInner(const UObject& Outer, const FName& Name);

    static const FName& GetName(const UObject& Object) { return Object.NamePrivate; }
    static uint64& GetNamesMade(UObject& Object) { return Object.NamesMadePrivate; }
    /// What a save calls it: an actor's id. An object that belongs to no actor gets one when it is first saved.
    static uint64& GetSaveId(UObject& Object) { return Object.SaveIdPrivate; }

private:
    static void Delete(UObject* Object);
    static void ClearReferencesToGarbage(UObject& Object);
    static void TakeGarbage(UObject& Object, TArray<UObject*>& OutGarbage);
};

struct FRootDeleter
{
    void operator()(UObject* Root) const { FObjects::DeleteRoot(Root); }
};

template <class T>
using TRoot = std::unique_ptr<T, FRootDeleter>;

void LogGameFault(const UObject& Object, std::string_view Function, const char* What);

/// Runs game code. If it throws, logs the object and the function, and returns false.
template <class F>
bool RunGameCode(const UObject& Object, std::string_view Function, F&& Code)
{
    try
    {
        Code();
        return true;
    }
    catch (const std::exception& Error)
    {
        LogGameFault(Object, Function, Error.what());
    }
    catch (...)
    {
        LogGameFault(Object, Function, "something that is no std::exception");
    }
    return false;
}
}
