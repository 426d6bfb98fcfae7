#pragma once

#include <Troupe/Core/Error.h>
#include <Troupe/Core/ValueLimits.h>

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace CLI
{
class App;
}

namespace Troupe
{
/// Ends a program with status 2, where any other exception ends it with 1.
class FUsageError : public FError
{
public:
    using FError::FError;
};

/// The most that a flag takes for a span of time: a year, which a clock in nanoseconds adds without overflow.
inline constexpr double MaxFlagSeconds = 365 * 24 * 3600;

/// A flag as --help shows it. A name without dashes is a positional argument.
struct FFlag
{
    std::string Name;
    std::string ValueName;
    std::string Help;
    bool bRequired = false;
};

/// A program's flags and its exit status. Every program has --help, --version and --log-level. Each `Out` must outlive
/// Run, and what it holds beforehand is the flag's default.
class FCommandLine
{
public:
    /// Takes a flag's value, or throws FError to say what is wrong with it.
    using FReader = std::function<void(const std::string&)>;

    explicit FCommandLine(const std::string& Description);
    ~FCommandLine();

    /// The heading that --help gives the flags added from now on.
    void BeginGroup(std::string Title) { Group = std::move(Title); }

    void AddSwitch(const std::string& Name, const std::string& Help, bool& bOut);
    void AddText(const FFlag& Flag, std::string& Out);
    void AddAddress(const FFlag& Flag, std::string& Out);
    void AddPlayerName(const FFlag& Flag, std::string& Out);
    void AddChoice(const FFlag& Flag, const std::vector<std::string>& Choices, size_t& OutIndex);
    /// Without a default: leaving the flag out means no end.
    void AddDuration(const std::string& Help, std::optional<double>& OutSeconds);
    void AddValueLimits(FValueLimits& Out);
    /// T is int32, int64, uint64 or double. Both ends are included.
    template <class T>
    void AddNumber(const FFlag& Flag, T& Out, std::type_identity_t<T> Min,
                   std::type_identity_t<T> Max = std::numeric_limits<T>::max());
    /// `Read` is called for each use of the flag, in order.
    void Add(const FFlag& Flag, const std::string& Default, FReader Read);

    /// Reads the flags, runs `Program` and returns the exit status. An exception becomes one line on standard error.
    int Run(int ArgumentCount, char** Arguments, const std::function<void()>& Program);

private:
    std::unique_ptr<CLI::App> App;
    std::string Group = "Options";
    size_t LogLevel;
};
}
