#include <Troupe/Internal/CommandLine.h>
#include <Troupe/Internal/Output.h>
#include <Troupe/Transport/Ticket.h>

#include <ctime>

int main(int ArgumentCount, char** Arguments)
{
    using namespace Troupe;

    std::string KeyFile;
    std::string Name;
    int64 Seconds = 3600;

    FCommandLine CommandLine("Prints a ticket that lets one player into a server started with --auth-public-key.");
    CommandLine.AddText({"--key", "FILE", "The PEM private key that signs it", true}, KeyFile);
    CommandLine.AddPlayerName({"--name", "NAME", "The player", true}, Name);
    CommandLine.AddNumber({"--expires-in", "S", "How long it is good for"}, Seconds, 1, MaxFlagSeconds);
    return CommandLine.Run(ArgumentCount, Arguments,
                           [&]
                           {
                               PrintLine(MintTicket(KeyFile, Name, std::time(nullptr) + Seconds));
                               FlushOutput();
                           });
}
