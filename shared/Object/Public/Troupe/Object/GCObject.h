#pragma once

#include <Troupe/Core/Set.h>
#include <Troupe/Object/Object.h>

/// What an FGCObject shows its pointers to. One whose object was destroyed becomes null, and such a key is removed.
class FReferenceCollector
{
public:
    template <class T>
    void AddReferencedObject(T*& Object)
    {
        Object = Keep(Object) ? Object : nullptr;
    }

    template <class T>
    void AddReferencedObject(TObjectPtr<T>& Object)
    {
        Object = Keep(Object) ? Object.Get() : nullptr;
    }

    template <class T>
    void AddReferencedObjects(TArray<T>& Objects)
    {
        for (T& Object : Objects)
        {
            AddReferencedObject(Object);
        }
    }

    template <class T>
    void AddReferencedObjects(TSet<T>& Objects)
    {
        for (auto It = Objects.CreateIterator(); It; ++It)
        {
            if (!Keep(*It))
            {
                It.RemoveCurrent();
            }
        }
    }

    /// The keys, the values or both may be pointers.
    template <class TKey, class TValue>
    void AddReferencedObjects(TMap<TKey, TValue>& Map)
    {
        for (auto It = Map.CreateIterator(); It; ++It)
        {
            if constexpr (std::is_convertible_v<TValue, const UObject*>)
            {
                AddReferencedObject(It.Value());
            }
            if constexpr (std::is_convertible_v<TKey, const UObject*>)
            {
                if (!Keep(It.Key()))
                {
                    It.RemoveCurrent();
                }
            }
        }
    }

protected:
    ~FReferenceCollector() = default;

private:
    /// False if the pointer has to go.
    virtual bool Keep(const UObject* Object) = 0;
};

/// A base for what is no UObject, but keeps objects alive.
class FGCObject
{
public:
    /// For any world on this thread. As part of a UObject, it is for that object's world.
    FGCObject() : FGCObject(nullptr) {}
    /// For the world that an object is in, on whichever thread that runs.
    explicit FGCObject(const UObject* WorldContext);
    FGCObject(const FGCObject& Other);
    FGCObject& operator=(const FGCObject& /*Other*/) { return *this; } // NOLINT(*-self-assignment)
    virtual ~FGCObject();

    /// Shows the collector every pointer, and does nothing else. It runs between ticks.
    virtual void AddReferencedObjects(FReferenceCollector& Collector) = 0;
    /// Names it in the log.
    virtual FString GetReferencerName() const { return "an FGCObject"; }

private:
    friend class Troupe::Internal::FHeap;

    /// Null once its world has ended.
    Troupe::Internal::FHeap* HeapPrivate;
};
