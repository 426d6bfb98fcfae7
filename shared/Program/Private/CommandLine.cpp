#include <Troupe/Internal/CommandLine.h>

#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/Settings.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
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

void CheckAddress(const std::string& Text)
{
    const size_t Colon = Text.rfind(':');
    const std::string Host = Text.substr(0, Colon);
    const bool bBracketed = Host.size() > 2 && Host.starts_with('[') && Host.ends_with(']');
    if (Colon == std::string::npos || Host.empty() || (!bBracketed && Host.find_first_of(":[]") != std::string::npos))
    {
        throw FError("'" + Text + "' is not HOST:PORT or [IPV6]:PORT");
    }
    ParseNumber(Text.substr(Colon + 1), 0, 65'535);
}
}

FCommandLine::FCommandLine(const std::string& Description)
    : App(std::make_unique<CLI::App>(Description)), LogLevel(static_cast<size_t>(ELogLevel::Info))
{
    App->get_formatter()->column_width(46);
    App->set_help_flag("-h,--help", "Print this help");
    App->set_version_flag("--version", "Troupe " TROUPE_VERSION, "Print the version");
    AddChoice({"--log-level", "LEVEL", "The least that is logged"}, {"debug", "info", "warning", "error"}, LogLevel);
}

FCommandLine::~FCommandLine() = default;

void FCommandLine::Add(const FFlag& Flag, const std::string& Default, FReader Read)
{
    const auto ReadAll = [Name = Flag.Name, Read = std::move(Read)](const CLI::results_t& Values)
    {
        try
        {
            std::ranges::for_each(Values, Read);
        }
        catch (const FError& Error)
        {
            throw FUsageError(Name + ": " + Error.what());
        }
        return true;
    };
    App->add_option(Flag.Name, CLI::callback_t(ReadAll), Flag.Help)
        ->type_name(Flag.ValueName)
        ->default_str(Flag.bRequired ? "" : Default)
        ->required(Flag.bRequired)
        ->take_all()
        ->group(Group);
}

void FCommandLine::AddSwitch(const std::string& Name, const std::string& Help, bool& bOut)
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
            OutIndex = std::ranges::find(Choices, Text) - Choices.begin();
            if (OutIndex == Choices.size())
            {
                throw FError("'" + Text + "' is not one of: " + List);
            }
        });
}

void FCommandLine::AddDuration(const std::string& Help, std::optional<double>& OutSeconds)
{
    Add({"--duration", "S", Help}, "",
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
    Add(Flag, ToText(Out), [&Out, Min, Max](const std::string& Text) { Out = ParseNumber(Text, Min, Max); });
}

template void FCommandLine::AddNumber(const FFlag&, int32&, int32, int32);
template void FCommandLine::AddNumber(const FFlag&, int64&, int64, int64);
template void FCommandLine::AddNumber(const FFlag&, uint64&, uint64, uint64);
template void FCommandLine::AddNumber(const FFlag&, double&, double, double);

int FCommandLine::Run(int ArgumentCount, char** Arguments, const std::function<void()>& Program)
{
    App->name(program_invocation_short_name);
    const auto Fail = [this](const std::exception& Error, int Status)
    {
        std::fprintf(stderr, "%s\n", Printable(App->get_name() + ": " + Error.what()).c_str());
        return Status;
    };
    try
    {
        App->parse(ArgumentCount, Arguments);
        SetLogLevel(static_cast<ELogLevel>(LogLevel));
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
