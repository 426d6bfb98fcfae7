#pragma once

#include <memory>
#include <utility>

namespace Troupe
{
/// Borrows the thread's T, as its last borrower left it. So all the clients of a thread work in the same warm memory.
///
/// It makes another if that one is out, as when a listener ticks a second client, or gone, as when a client is static.
template <class T>
class TScratch
{
public:
    TScratch() : Object(bThreadEnded || Shelf.Spare == nullptr ? std::make_unique<T>() : std::move(Shelf.Spare)) {}
    TScratch(const TScratch&) = delete;
    TScratch& operator=(const TScratch&) = delete;

    ~TScratch()
    {
        if (!bThreadEnded)
        {
            Shelf.Spare = std::move(Object);
        }
    }

    T& operator*() const { return *Object; }
    T* operator->() const { return Object.get(); }

private:
    struct FShelf
    {
        ~FShelf() { bThreadEnded = true; }

        std::unique_ptr<T> Spare;
    };

    static inline thread_local FShelf Shelf;
    static inline thread_local bool bThreadEnded = false;

    std::unique_ptr<T> Object;
};
}
