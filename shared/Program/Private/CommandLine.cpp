#include <Troupe/Internal/CommandLine.h>

#include "ConfigFile.h"
#include "Variables.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/Settings.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <charconv>
#include <cstdio>

namespace Troupe
{
namespace
{
/// Never with an exponent.
template <class T>
std::string ToText(T Number)
{
    if constexpr (std::is_integral_v<T>)
    {
        return absl::StrCat(Number);
    }
    else
    {
        return absl::StrFormat("%.15g", Number);
    }
}

/// CLI11's own conversion lets NaN through a range, and reads 010 as eight.
template <class T>
T ParseNumber(const std::string& Text, T Min, T Max)
{
    T Number{};
    const char* End = Text.data() + Text.size();
    const auto [Stop, Error] = std::from_chars(Text.data(), End, Number);
    const bool bInRange = Number >= Min && Number <= Max;
    if (Error != std::errc() || Stop != End || !bInRange)
    {
        throw FError(absl::StrCat("'", Text, "' is not a ", std::is_integral_v<T> ? "whole " : "", "number from ",
                                  ToText(Min), " to ", ToText(Max)));
    }
    return Number;
}

void CheckAddress(const std::string& Text, const char* Forms = "HOST:PORT or [IPV6]:PORT")
{
    const size_t Colon = Text.rfind(':');
    const std::string Host = Text.substr(0, Colon);
    const bool bBracketed = Host.size() > 2 && Host.starts_with('[') && Host.ends_with(']');
    if (Colon == std::string::npos || Host.empty() || (!bBracketed && Host.find_first_of(":[]") != std::string::npos))
    {
        throw FError("'" + Text + "' is not " + Forms);
    }
    ParseNumber(Text.substr(Colon + 1), 0, 65'535);
}

bool ParseSwitch(const std::string& Text)
{
    bool bValue = false;
    if (!absl::SimpleAtob(Text, &bValue))
    {
        throw FError("'" + Text + "' is not true or false");
    }
    return bValue;
}

std::string ToKey(const std::string& FlagName)
{
    return FlagName.substr(FlagName.find_first_not_of('-'));
}

/// The strongest source is read last, and so has the last word.
void Apply(const FSetting& Setting)
{
    for (const auto& [Source, Value] : Setting.Given)
    {
        try
        {
            Setting.Read(Value.Text);
        }
        catch (const FError& Error)
        {
            throw FUsageError(Value.Origin + ": " + Error.what());
        }
    }
}
}

FCommandLine::FCommandLine(const std::string& Description, ESettingSources InSources)
    : Sources(InSources), App(std::make_unique<CLI::App>(Description)), Settings(std::make_unique<FSettingList>()),
      LogFormat(static_cast<size_t>(ELogFormat::Text)), LogLevel(static_cast<size_t>(ELogLevel::Info))
{
    App->get_formatter()->column_width(46);
    App->set_help_flag("-h,--help", "Print this help");
    App->set_version_flag("--version", "Troupe " TROUPE_VERSION, "Print the version");
    AddChoice({"--log-format", "FORMAT", "Of the log"}, {"text", "json"}, LogFormat);
    AddChoice({"--log-level", "LEVEL", "The least that is logged"}, {"debug", "info", "warning", "error"}, LogLevel);
    if (Sources != ESettingSources::Flags)
    {
        App->footer("A variable such as TROUPE_LOG_LEVEL stands for its flag, unless the flag is given too.");
    }
    if (Sources == ESettingSources::FlagsVariablesAndFile)
    {
        AddText({"--config", "FILE", "TOML whose keys are these flags; variables and flags beat it"}, ConfigFile);
        Settings->All.back().bAllowedInFile = false;
    }
}

FCommandLine::~FCommandLine() = default;

void FCommandLine::Declare(const FFlag& Flag, ESettingKind Kind, const std::string& Default, FReader Read)
{
    FSetting& Setting = Settings->All.emplace_back(FSetting{ToKey(Flag.Name), Kind, std::move(Read)});
    const auto Give = [&Setting, Name = Flag.Name](const CLI::results_t& Values)
    {
        for (const std::string& Text : Values)
        {
            Setting.Give(ESettingSource::Flag, Name, Text);
        }
        return true;
    };
    if (Kind == ESettingKind::Switch)
    {
        App->add_flag_callback(Flag.Name, [Give] { Give({"true"}); }, Flag.Help)->disable_flag_override()->group(Group);
        return;
    }
    App->add_option(Flag.Name, CLI::callback_t(Give), Flag.Help)
        ->type_name(Flag.ValueName)
        ->default_str(Flag.bRequired ? "" : Default)
        ->required(Flag.bRequired)
        ->take_all()
        ->group(Group);
}

void FCommandLine::Add(const FFlag& Flag, const std::string& Default, FReader Read)
{
    Declare(Flag, ESettingKind::Text, Default, std::move(Read));
}

void FCommandLine::AddAssignments(const std::string& Help, FReader Read)
{
    Declare({"--set", "Class.Property=VALUE", Help}, ESettingKind::Assignments, "", std::move(Read));
}

void FCommandLine::AddSwitch(const std::string& Name, const std::string& Help, bool& bOut)
{
    Declare({Name, "", Help}, ESettingKind::Switch, "", [&bOut](const std::string& Text) { bOut = ParseSwitch(Text); });
}

void FCommandLine::AddCommand(const std::string& Name, const std::string& Help, bool& bOut)
{
    App->add_flag_callback(Name, [&bOut] { bOut = true; }, Help)->disable_flag_override()->group(Group);
}

void FCommandLine::AddText(const FFlag& Flag, std::string& Out)
{
    Add(Flag, Out,
        [&Out](const std::string& Text)
        {
            // An unset shell variable must not quietly turn off something like --auth-public-key.
            if (Text.empty())
            {
                throw FError("the value is empty");
            }
            Out = Text;
        });
}

void FCommandLine::AddAddress(const FFlag& Flag, std::string& Out)
{
    Add(Flag, Out,
        [&Out](const std::string& Text)
        {
            CheckAddress(Text);
            Out = Text;
        });
}

void FCommandLine::AddOptionalAddress(const FFlag& Flag, std::string& Out)
{
    Add(Flag, Out,
        [&Out](const std::string& Text)
        {
            if (Text != "off")
            {
                CheckAddress(Text, "HOST:PORT, [IPV6]:PORT or off");
            }
            Out = Text != "off" ? Text : "";
        });
}

void FCommandLine::AddPlayerName(const FFlag& Flag, std::string& Out)
{
    Add(Flag, Out,
        [&Out](const std::string& Text)
        {
            if (Text.empty() || Text.size() > 64 || Printable(Text) != Text)
            {
                throw FError("a name is 1 to 64 bytes of UTF-8 without control characters");
            }
            Out = Text;
        });
}

void FCommandLine::AddChoice(const FFlag& Flag, const std::vector<std::string>& Choices, size_t& OutIndex)
{
    const std::string List = absl::StrJoin(Choices, ", ");
    Add({Flag.Name, Flag.ValueName, Flag.Help + ": " + List}, Choices[OutIndex],
        [Choices, List, &OutIndex](const std::string& Text)
        {
            const auto Found = std::ranges::find_if(Choices, [&](const std::string& Choice)
                                                    { return absl::EqualsIgnoreCase(Choice, Text); });
            if (Found == Choices.end())
            {
                throw FError("'" + Text + "' is not one of: " + List);
            }
            OutIndex = Found - Choices.begin();
        });
}

void FCommandLine::AddDuration(const std::string& Help, std::optional<double>& OutSeconds)
{
    Declare({"--duration", "S", Help}, ESettingKind::Number, "",
            [&OutSeconds](const std::string& Text) { OutSeconds = ParseNumber(Text, 0.0, MaxFlagSeconds); });
}

void FCommandLine::AddValueLimits(FValueLimits& Out)
{
    AddNumber({"--max-string-bytes", "N", "One string"}, Out.MaxStringBytes, 1, MaxSettingBytes);
    AddNumber({"--max-container-elements", "N", "One array, map or set"}, Out.MaxContainerElements, 1, MaxSettingBytes);
    AddNumber({"--max-nesting", "N", "Structs and containers inside one another"}, Out.MaxNesting, 2, 128);
}

template <class T>
void FCommandLine::AddNumber(const FFlag& Flag, T& Out, std::type_identity_t<T> Min, std::type_identity_t<T> Max)
{
    Declare(Flag, ESettingKind::Number, ToText(Out),
            [&Out, Min, Max](const std::string& Text) { Out = ParseNumber(Text, Min, Max); });
}

template void FCommandLine::AddNumber(const FFlag&, int32&, int32, int32);
template void FCommandLine::AddNumber(const FFlag&, int64&, int64, int64);
template void FCommandLine::AddNumber(const FFlag&, uint64&, uint64, uint64);
template void FCommandLine::AddNumber(const FFlag&, double&, double, double);

void FCommandLine::ReadSettings()
{
    if (Sources != ESettingSources::Flags)
    {
        ReadVariables(*Settings);
    }
    // Ahead of the rest, so that a fault in the file is told in the format that was asked for.
    Apply(*Settings->Find("log-format"));
    if (FSetting* Config = Settings->Find("config"))
    {
        Apply(*Config);
    }
    if (!ConfigFile.empty())
    {
        ReadConfigFile(ConfigFile, *Settings);
    }
    std::ranges::for_each(Settings->All, Apply);

    SetLogFormat(static_cast<ELogFormat>(LogFormat));
    SetLogLevel(static_cast<ELogLevel>(LogLevel));
    if (Sources == ESettingSources::FlagsVariablesAndFile)
    {
        WarnOfUnknownVariables(*Settings);
    }
}

int FCommandLine::Fail(const std::exception& Error, int Status) const
{
    if (static_cast<ELogFormat>(LogFormat) == ELogFormat::Json)
    {
        SetLogFormat(ELogFormat::Json);
        Log(ELogLevel::Error, Error.what());
    }
    else
    {
        std::fprintf(stderr, "%s\n", Printable(App->get_name() + ": " + Error.what()).c_str());
    }
    return Status;
}

int FCommandLine::Run(int ArgumentCount, char** Arguments, const std::function<void()>& Program)
{
    App->name(program_invocation_short_name);
    try
    {
        App->parse(ArgumentCount, Arguments);
        ReadSettings();
        Program();
        return 0;
    }
    catch (const CLI::Success& HelpOrVersion)
    {
        return App->exit(HelpOrVersion);
    }
    catch (const CLI::ParseError& Error)
    {
        return Fail(Error, 2);
    }
    catch (const FUsageError& Error)
    {
        return Fail(Error, 2);
    }
    catch (const std::exception& Error)
    {
        return Fail(Error, 1);
    }
}
}
