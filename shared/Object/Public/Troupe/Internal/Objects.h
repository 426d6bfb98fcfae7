#pragma once

#include <Troupe/Internal/ObjectSet.h>
#include <Troupe/Object/WeakObjectPtr.h>

#include <exception>
#include <memory>
#include <string_view>

namespace Troupe::Internal
{
/// Whoever has plain lists of a root's objects.
class IHeapOwner
{
public:
    /// May what is garbage now be freed?
    virtual bool IsReadyToCollect() const = 0;
    /// These are about to be freed. Asking the set is much quicker than asking each object whether it is valid.
    virtual void ForgetGarbage(const FObjectSet& Garbage) = 0;

protected:
    ~IHeapOwner() = default;
};

/// Makes and frees objects. Objects form trees by their outers; a world is the root of one.
class FObjects
{
public:
    /// With a null outer, the object is a root and the caller frees it with DeleteRoot. `bEvenIfAbstract` is for
    /// the mirror of a subclass that the client lacks, and for a default object, which is a root without a heap.
    static UObject* Make(const UClass& Class, UObject* Outer, const FName& Name, bool bEvenIfAbstract = false);
    static void DeleteRoot(UObject* Root);

    /// Frees what is garbage or unreachable, under `Root` and among this thread's objects without an outer, and nulls
    /// the pointers to it. Only call these two when no game code is on the stack.
    static void CollectGarbage(UObject& Root, IHeapOwner* Owner = nullptr);
    /// One tick's share of that, which is mostly nothing.
    static void CollectSomeGarbage(UObject& Root, double TimeSeconds, IHeapOwner& Owner);
    /// Has CollectSomeGarbage look for what is unreachable, without waiting until that is due.
    static void RequestCollection(UObject& Root);
    /// Such searches are numbered from 1. Once one is done, what was unreachable when it began is invalid.
    static uint64 GetNextTrace(const UObject& Root);
    static bool IsTraceDone(const UObject& Root, uint64 Trace);

    static const FWeakAnchor* GetAnchor(const UObject& Object) { return Object.AnchorPrivate; }
    static FWeakAnchor* HoldAnchor(const UObject& Object);
    static void ReleaseAnchor(FWeakAnchor* Anchor);
    static void MarkAsGarbage(UObject& Object);
    /// What is left to do when an object's destructors have run, or its constructor threw.
    static void Abandon(UObject& Object);

    /// The outer of the objects that this thread made without one.
    static UObject& GetThreadRoot();
    /// Null unless this thread is in a constructor.
    static const UObject* GetObjectUnderConstruction();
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
    friend class FSweeper;

    static UObject* MakeRoot(const UClass& Class, const FName& Name, std::unique_ptr<FHeap> Heap);
    /// A template has no heap.
    static UObject* Construct(const UClass& Class, UObject* Outer, const FName& Name, FHeap* Heap);
    static void Initialize(UObject& Object);
    static void Delete(UObject* Object);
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
