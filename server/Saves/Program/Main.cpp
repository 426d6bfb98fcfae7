#include <Troupe/Internal/CommandLine.h>
#include <Troupe/Internal/Output.h>
#include <Troupe/Saves/SaveJson.h>

int main(int ArgumentCount, char** Arguments)
{
    using namespace Troupe;

    std::string Path;
    FCommandLine CommandLine("Prints a save as JSON. It needs no game code, and a server may be using the save.");
    CommandLine.AddText({"save", "PATH", "A server's data folder, or a save file", true}, Path);
    return CommandLine.Run(ArgumentCount, Arguments,
                           [&]
                           {
                               WriteSaveAsJson(Path, PrintLine);
                               FlushOutput();
                           });
}
