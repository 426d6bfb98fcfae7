#include <Troupe/HeaderTool/HeaderTool.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <system_error>

namespace
{
using namespace Troupe::HeaderTool;
namespace fs = std::filesystem;

constexpr const char* Usage = "Usage: troupe-header-tool OUTPUT_FOLDER HEADER...\n"
                              "Writes X.generated.h and X.generated.cpp for each header X.h.\n";

/// Stops soon after `Limit` bytes.
std::string Read(const fs::path& Path, std::size_t Limit)
{
    std::ifstream File(Path, std::ios::binary);
    std::string Text;
    std::array<char, 65536> Block;
    while (File && Text.size() <= Limit)
    {
        File.read(Block.data(), Block.size());
        Text.append(Block.data(), File.gcount());
    }
    if (!File && !File.eof())
    {
        throw std::system_error(errno, std::generic_category(), "cannot read " + Path.string());
    }
    return Text;
}

void WriteIfChanged(const fs::path& Path, const std::string& Text)
{
    if (fs::exists(Path) && Read(Path, Text.size()) == Text)
    {
        return;
    }
    std::ofstream File(Path, std::ios::binary);
    if (!(File << Text << std::flush))
    {
        throw std::system_error(errno, std::generic_category(), "cannot write " + Path.string());
    }
}

int Run(const fs::path& Folder, std::span<const std::string> Paths)
{
    std::vector<FTextFile> Headers;
    for (const std::string& Path : Paths)
    {
        Headers.push_back({fs::absolute(Path).string(), Read(Path, MaxHeaderBytes)});
    }
    const FGenerated Generated = Generate(Headers);
    for (const FDiagnostic& Error : Generated.Errors)
    {
        std::cerr << Error.ToString() << '\n';
    }
    if (!Generated.Errors.empty())
    {
        return 1;
    }
    fs::create_directories(Folder);
    for (const FTextFile& File : Generated.Files)
    {
        WriteIfChanged(Folder / File.Path, File.Text);
    }
    return 0;
}
}

int main(int Count, char** Values)
{
    const std::vector<std::string> Arguments(Values + 1, Values + Count);
    if (Arguments.size() == 1 && (Arguments[0] == "--help" || Arguments[0] == "-h"))
    {
        std::cout << Usage;
        return 0;
    }
    if (Arguments.size() < 2 || Arguments[0].starts_with('-'))
    {
        std::cerr << Usage;
        return 2;
    }
    try
    {
        return Run(Arguments[0], std::span(Arguments).subspan(1));
    }
    catch (const std::system_error& Error)
    {
        std::cerr << "troupe-header-tool: error: " << Error.what() << '\n';
        return 1;
    }
}
