#pragma once

#include <Troupe/Core/Hash.h>
#include <Troupe/Internal/ContainerChecks.h>

#include <memory>

// For what is no UObject. The counts are safe across threads, and following null throws Troupe::FError.

template <typename T>
class TSharedRef;

template <typename T>
class TSharedPtr
{
public:
    TSharedPtr() = default;
    TSharedPtr(std::nullptr_t) {}
    explicit TSharedPtr(T* Object) : Pointer(Object) {}
    TSharedPtr(std::shared_ptr<T> InPointer) : Pointer(std::move(InPointer)) {}

    template <typename From>
        requires std::is_convertible_v<From*, T*>
    TSharedPtr(const TSharedPtr<From>& Other) : Pointer(Other.ToStd())
    {
    }

    template <typename From>
        requires std::is_convertible_v<From*, T*>
    TSharedPtr(const TSharedRef<From>& Other) : Pointer(Other.ToSharedPtr().ToStd())
    {
    }

    T* Get() const { return Pointer.get(); }
    T* operator->() const { return Troupe::Internal::CheckNotNull(Get()); }
    T& operator*() const { return *operator->(); }
    bool IsValid() const { return Pointer != nullptr; }
    explicit operator bool() const { return IsValid(); }
    void Reset() { Pointer.reset(); }

    int32 GetSharedReferenceCount() const { return static_cast<int32>(Pointer.use_count()); }
    bool IsUnique() const { return Pointer.use_count() == 1; }
    TSharedRef<T> ToSharedRef() const { return TSharedRef<T>(*this); }
    const std::shared_ptr<T>& ToStd() const { return Pointer; }

    friend bool operator==(const TSharedPtr& A, const TSharedPtr& B) { return A.Pointer == B.Pointer; }
    friend uint32 GetTypeHash(const TSharedPtr& Value) { return ::GetTypeHash(Value.Get()); }

private:
    std::shared_ptr<T> Pointer;
};

/// A TSharedPtr that is never null, so moving one copies it.
template <typename T>
class TSharedRef
{
public:
    explicit TSharedRef(T* Object) : TSharedRef(TSharedPtr<T>(Object)) {}
    explicit TSharedRef(TSharedPtr<T> InPointer) : Pointer(std::move(InPointer))
    {
        Troupe::Internal::CheckNotNull(Pointer.Get());
    }
    TSharedRef(const TSharedRef&) = default;
    TSharedRef& operator=(const TSharedRef&) = default;

    template <typename From>
        requires std::is_convertible_v<From*, T*>
    TSharedRef(const TSharedRef<From>& Other) : Pointer(Other)
    {
    }

    T& Get() const { return *Pointer.Get(); }
    T* operator->() const { return Pointer.Get(); }
    T& operator*() const { return Get(); }

    int32 GetSharedReferenceCount() const { return Pointer.GetSharedReferenceCount(); }
    bool IsUnique() const { return Pointer.IsUnique(); }
    const TSharedPtr<T>& ToSharedPtr() const { return Pointer; }

    friend bool operator==(const TSharedRef& A, const TSharedRef& B) { return A.Pointer == B.Pointer; }
    friend uint32 GetTypeHash(const TSharedRef& Value) { return GetTypeHash(Value.Pointer); }

private:
    TSharedPtr<T> Pointer;
};

template <typename T>
class TWeakPtr
{
public:
    TWeakPtr() = default;
    TWeakPtr(std::nullptr_t) {}

    template <typename From>
        requires std::is_convertible_v<From*, T*>
    TWeakPtr(const TSharedPtr<From>& Other) : Pointer(Other.ToStd())
    {
    }

    template <typename From>
        requires std::is_convertible_v<From*, T*>
    TWeakPtr(const TSharedRef<From>& Other) : TWeakPtr(Other.ToSharedPtr())
    {
    }

    template <typename From>
        requires std::is_convertible_v<From*, T*>
    TWeakPtr(const TWeakPtr<From>& Other) : TWeakPtr(Other.Pin())
    {
    }

    /// Null once the object is gone.
    TSharedPtr<T> Pin() const { return Pointer.lock(); }
    bool IsValid() const { return !Pointer.expired(); }
    void Reset() { Pointer.reset(); }

    friend bool operator==(const TWeakPtr& A, const TWeakPtr& B) { return A.Pin() == B.Pin(); }

private:
    std::weak_ptr<T> Pointer;
};

/// A base for a class whose objects hand out pointers to themselves, once something shares them.
template <typename T>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): it adds nothing to its base, which allows the same.
class TSharedFromThis : public std::enable_shared_from_this<T>
{
public:
    TSharedRef<T> AsShared() { return TSharedRef<T>(this->weak_from_this().lock()); }
    TSharedRef<const T> AsShared() const { return TSharedRef<const T>(this->weak_from_this().lock()); }
    TWeakPtr<T> AsWeak() { return TSharedPtr<T>(this->weak_from_this().lock()); }
};

template <typename T, typename... TArguments>
TSharedRef<T> MakeShared(TArguments&&... Arguments)
{
    return TSharedRef<T>(std::make_shared<T>(std::forward<TArguments>(Arguments)...));
}

/// Takes over an object that `new` made.
template <typename T>
TSharedRef<T> MakeShareable(T* Object)
{
    return TSharedRef<T>(Object);
}

template <typename To, typename From>
TSharedPtr<To> StaticCastSharedPtr(const TSharedPtr<From>& Pointer)
{
    return std::static_pointer_cast<To>(Pointer.ToStd());
}

template <typename To, typename From>
TSharedRef<To> StaticCastSharedRef(const TSharedRef<From>& Reference)
{
    return StaticCastSharedPtr<To>(Reference.ToSharedPtr()).ToSharedRef();
}
