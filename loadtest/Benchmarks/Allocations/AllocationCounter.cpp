#include "AllocationCounter.h"

#include <Troupe/Core/Assertions.h>

#include <absl/debugging/symbolize.h>
#include <openssl/crypto.h>

#include <array>
#include <atomic>
#include <cstdlib>
#include <execinfo.h>
#include <mutex>
#include <new>
#include <span>
#include <utility>

namespace Troupe
{
struct FAllocationHooks
{
    static void* AllocateOurs(size_t Size, size_t Alignment)
    {
        Note(
            [](FAllocationCounter& Counter)
            {
                std::array<void*, 12> Frames{};
                const int Depth = backtrace(Frames.data(), Frames.size());
                ++Counter.OursByStack[std::vector(Frames.begin(), Frames.begin() + Depth)];
            });
        void* Block = nullptr;
        return posix_memalign(&Block, std::max(Alignment, sizeof(void*)), Size) == 0 ? Block : throw std::bad_alloc();
    }

    static void* ReallocateForOpenSsl(void* Block, size_t Size, const char* /*File*/, int /*Line*/)
    {
        Note([](FAllocationCounter& Counter) { ++Counter.OpenSsl; });
        return std::realloc(Block, Size);
    }

    /// What `Add` itself allocates is not counted.
    static void Note(void (*Add)(FAllocationCounter& Counter))
    {
        static thread_local bool bNoting = false;
        if (Current != nullptr && !std::exchange(bNoting, true))
        {
            const std::scoped_lock Lock(Mutex);
            if (Current != nullptr)
            {
                Add(*Current);
            }
            bNoting = false;
        }
    }

    static void SetCurrent(FAllocationCounter* Counter)
    {
        const std::scoped_lock Lock(Mutex);
        Current = Counter;
    }

    static inline std::mutex Mutex;
    static inline std::atomic<FAllocationCounter*> Current;
};

namespace
{
/// OpenSSL takes hooks only before it has allocated anything.
const bool bOpenSslHooked =
    CRYPTO_set_mem_functions([](size_t Size, const char* File, int Line)
                             { return FAllocationHooks::ReallocateForOpenSsl(nullptr, Size, File, Line); },
                             FAllocationHooks::ReallocateForOpenSsl,
                             [](void* Block, const char* /*File*/, int /*Line*/) { std::free(Block); }) == 1;

std::string DescribeStack(std::span<void* const> Frames)
{
    std::string Text;
    for (void* Frame : Frames)
    {
        std::array<char, 256> Name{'?'};
        // A frame holds a return address, which may lie just past its function.
        absl::Symbolize(static_cast<char*>(Frame) - 1, Name.data(), Name.size());
        const std::string_view Function = Name.data();
        if (Function.find("FAllocationHooks") == std::string_view::npos && !Function.starts_with("operator new"))
        {
            Text.append(Text.empty() ? "" : " < ").append(Function);
        }
    }
    return Text;
}
}

void FAllocationCounter::Count(const std::function<void()>& Work)
{
    check(bOpenSslHooked);
    struct FScope
    {
        ~FScope() { FAllocationHooks::SetCurrent(nullptr); }
    } const Scope;
    FAllocationHooks::SetCurrent(this);
    Work();
}

uint64 FAllocationCounter::GetOurs() const
{
    uint64 Total = 0;
    for (const auto& [Stack, Times] : OursByStack)
    {
        Total += Times;
    }
    return Total;
}

std::string FAllocationCounter::DescribeOurs() const
{
    std::multimap<uint64, std::string, std::greater<>> ByTimes;
    for (const auto& [Stack, Times] : OursByStack)
    {
        ByTimes.emplace(Times, DescribeStack(Stack));
    }
    std::string Text;
    for (const auto& [Times, Stack] : ByTimes)
    {
        Text += std::to_string(Times) + " x " + Stack + "\n";
    }
    return Text;
}
}

// The standard library's other forms go through these.

void* operator new(size_t Size)
{
    return Troupe::FAllocationHooks::AllocateOurs(Size, __STDCPP_DEFAULT_NEW_ALIGNMENT__);
}

void* operator new(size_t Size, std::align_val_t Alignment)
{
    return Troupe::FAllocationHooks::AllocateOurs(Size, static_cast<size_t>(Alignment));
}

void operator delete(void* Block) noexcept
{
    std::free(Block);
}

void operator delete(void* Block, size_t /*Size*/) noexcept
{
    std::free(Block);
}

void operator delete(void* Block, std::align_val_t /*Alignment*/) noexcept
{
    std::free(Block);
}

void operator delete(void* Block, size_t /*Size*/, std::align_val_t /*Alignment*/) noexcept
{
    std::free(Block);
}
