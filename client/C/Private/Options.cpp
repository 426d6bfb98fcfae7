#include "Options.h"

#include "Boundary.h"

#include <Troupe/Internal/Settings.h>

#include <charconv>

namespace Troupe::C
{
namespace
{
/// Offered each option in turn, it parses the value into the one that has the name.
struct FOptionParser
{
    void Text(std::string_view Option, std::string& Out)
    {
        if (Is(Option))
        {
            Out = Value;
        }
    }

    void Switch(std::string_view Option, bool& bOut)
    {
        if (Is(Option))
        {
            const bool bOn = Value == "true" || Value == "1";
            Expect(bOn || Value == "false" || Value == "0", "true or false");
            bOut = bOn;
        }
    }

    /// The host's locale has no say in it.
    template <class T>
    void Number(std::string_view Option, T& Out, double Low, double High)
    {
        if (Is(Option))
        {
            T Parsed{};
            const auto [End, Error] = std::from_chars(Value.data(), Value.data() + Value.size(), Parsed);
            Expect(Error != std::errc::invalid_argument && End == Value.data() + Value.size(),
                   std::integral<T> ? "a whole number" : "a number");
            Expect(Error == std::errc(), "within its range");
            RequireRange(Name, static_cast<double>(Parsed), Low, High);
            Out = Parsed;
        }
    }

    bool Is(std::string_view Option)
    {
        bFound |= Option == Name;
        return Option == Name;
    }

    void Expect(bool bCondition, const char* Expected) const
    {
        if (!bCondition)
        {
            throw FError(std::string(Name) + " is " + Quote(Value) + ", and must be " + Expected);
        }
    }

    std::string_view Name;
    std::string_view Value;
    bool bFound = false;
};

void OfferOptions(FOptionParser& Parser, FOptions& Out)
{
    FClientSettings& Client = Out.Client;
    Parser.Text("name", Client.Name);
    Parser.Text("ticket", Client.Ticket);
    Parser.Text("fingerprint", Client.Fingerprint);
    Parser.Text("ca", Client.CaFile);
    Parser.Switch("insecure", Client.bInsecure);
    Parser.Number("timeout", Client.TimeoutSeconds, 0.1, MaxSettingSeconds);
    Parser.Number("reconnect", Client.ReconnectSeconds, 0, MaxSettingSeconds);
    Parser.Number("interpolation", Client.InterpolationSeconds, 0, 1);
    if (Parser.Is("translations"))
    {
        Client.Translations = Parser.Value.empty() ? FTranslations() : FTranslations::Load(std::string(Parser.Value));
    }
    Parser.Text("record", Client.RecordFile);

    Parser.Number("rtt", Out.Link.RoundTripMs, 0, 60'000);
    Parser.Number("jitter", Out.Link.JitterMs, 0, 60'000);
    Parser.Number("loss", Out.Link.LossPercent, 0, 100);

    Parser.Number("max-event-bytes", Out.MaxEventBytes, 1, 1e15);
    Parser.Number("max-update-bytes", Client.MaxUpdateBytes, 1, MaxSettingBytes);
    Parser.Number("max-send-queue-bytes", Client.MaxSendQueueBytes, 1, MaxSettingBytes);
    Parser.Number("max-mirror-bytes", Client.MaxMirrorBytes, 1, 1e15);
    Parser.Number("max-string-bytes", Client.Values.MaxStringBytes, 1, MaxSettingBytes);
    Parser.Number("max-container-elements", Client.Values.MaxContainerElements, 1, MaxSettingBytes);
    Parser.Number("max-nesting", Client.Values.MaxNesting, 2, 128);
}
}

void FOptions::Set(std::string_view Name, std::string_view Value)
{
    FOptionParser Parser{Name, Value};
    try
    {
        OfferOptions(Parser, *this);
    }
    catch (const FError& Error)
    {
        throw FRefusal(TROUPE_ERROR_ARGUMENT, Error.what());
    }
    if (!Parser.bFound)
    {
        throw FRefusal(TROUPE_ERROR_NO_NAME, "there is no option " + Quote(Name));
    }
}

FClientSettings FOptions::GetSettings() const
{
    FClientSettings Settings = Client;
    if (Link.RoundTripMs + Link.JitterMs + Link.LossPercent > 0)
    {
        Settings.Link = Link;
    }
    return Settings;
}
}
