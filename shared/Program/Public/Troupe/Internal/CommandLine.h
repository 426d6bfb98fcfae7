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
enum class ESettingKind : uint8;
struct FSettingList;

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

/// Where a program's settings may come from. A flag beats a variable, and a variable beats the file.
enum class ESettingSources : uint8
{
    Flags,
    /// TROUPE_TICK_RATE stands for --tick-rate.
    FlagsAndVariables,
    /// So does `tick-rate` in the TOML file of --config. Unknown TROUPE_* variables get a warning.
    FlagsVariablesAndFile
};

/// A program's flags and its exit status. Every program has --help, --version, --log-level and --log-format. Each `Out`
/// must outlive Run, and what it holds beforehand is the flag's default.
class FCommandLine
{
public:
    /// Takes a flag's value, or throws FError to say what is wrong with it.
    using FReader = std::function<void(const std::string&)>;

    explicit FCommandLine(const std::string& Description, ESettingSources InSources = ESettingSources::Flags);
    ~FCommandLine();

    /// The heading that --help gives the flags added from now on.
    void BeginGroup(std::string Title) { Group = std::move(Title); }

    void AddSwitch(const std::string& Name, const std::string& Help, bool& bOut);
    /// A switch that has the program do something else than usual. No variable or key stands for it.
    void AddCommand(const std::string& Name, const std::string& Help, bool& bOut);
    void AddText(const FFlag& Flag, std::string& Out);
    void AddAddress(const FFlag& Flag, std::string& Out);
    /// Also takes `off`, which empties it.
    void AddOptionalAddress(const FFlag& Flag, std::string& Out);
    void AddPlayerName(const FFlag& Flag, std::string& Out);
    void AddChoice(const FFlag& Flag, const std::vector<std::string>& Choices, size_t& OutIndex);
    /// Without a default: leaving the flag out means no end.
    void AddDuration(const std::string& Help, std::optional<double>& OutSeconds);
    void AddValueLimits(FValueLimits& Out);
    /// T is int32, int64, uint64 or double. Both ends are included.
    template <class T>
    void AddNumber(const FFlag& Flag, T& Out, std::type_identity_t<T> Min,
                   std::type_identity_t<T> Max = std::numeric_limits<T>::max());
    /// --set. Its variable holds any number, between semicolons or on lines, and in a file it is a table.
    void AddAssignments(const std::string& Help, FReader Read);
    /// `Read` is called for each value: the file's, the variable's, and then each use of the flag.
    void Add(const FFlag& Flag, const std::string& Default, FReader Read);

    /// Reads the settings, runs `Program` and returns the exit status. An exception becomes one line on standard error.
    int Run(int ArgumentCount, char** Arguments, const std::function<void()>& Program);

private:
    void Declare(const FFlag& Flag, ESettingKind Kind, const std::string& Default, FReader Read);
    void ReadSettings();
    int Fail(const std::exception& Error, int Status) const;

    ESettingSources Sources;
    std::unique_ptr<CLI::App> App;
    std::unique_ptr<FSettingList> Settings;
    std::string Group = "Options";
    size_t LogFormat;
    size_t LogLevel;
    std::string ConfigFile;
};
}
