#pragma once

#include <Troupe/Core/Hash.h>
#include <Troupe/Object/Object.h>

/// The base of a UINTERFACE's U class, which stands for its I class in reflection. No object of one is ever made.
class UInterface : public UObject
{
public:
    using Super = UObject;
    using ThisClass = UInterface;
    static UClass* StaticClass();
};

/// A pointer to an object that implements the interface I, for a UPROPERTY. Any other object makes it null.
template <class I>
class TScriptInterface
{
public:
    TScriptInterface() = default;
    TScriptInterface(UObject* InObject) : Object(Cast<I>(InObject) != nullptr ? InObject : nullptr) {}

    UObject* GetObject() const { return Object; }
    I* GetInterface() const { return Cast<I>(Object); }

    I* operator->() const { return GetInterface(); }
    I& operator*() const { return *GetInterface(); }
    explicit operator bool() const { return Object != nullptr; }

    friend bool operator==(const TScriptInterface& A, const TScriptInterface& B) = default;
    friend uint32 GetTypeHash(const TScriptInterface& Value) { return ::GetTypeHash(Value.Object); }

private:
    UObject* Object = nullptr;
};
