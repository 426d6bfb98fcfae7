#pragma once

#include <Troupe/HeaderTool/HeaderTool.h>

#include <gtest/gtest.h>

namespace Troupe::HeaderTool
{
/// Chest.h, whose first line includes its generated header.
inline FTextFile Chest(const std::string& Code)
{
    return {"/game/Chest.h", "#include \"Chest.generated.h\"\n" + Code};
}

/// Puts `Members` on line 3 of Chest.h.
inline FTextFile ChestWith(const std::string& Members)
{
    return Chest("UCLASS() class AChest : public AActor { GENERATED_BODY()\n" + Members + "\n};");
}

/// Puts `Members` on line 3 of Chest.h.
inline FTextFile LootWith(const std::string& Members)
{
    return Chest("USTRUCT() struct FLoot { GENERATED_BODY()\n" + Members + "\n};");
}

/// Every error, one to a line.
inline std::string ErrorsOf(const std::vector<FTextFile>& Headers)
{
    std::string Text;
    for (const FDiagnostic& Error : Generate(Headers).Errors)
    {
        Text += Error.ToString() + "\n";
    }
    return Text;
}

inline testing::AssertionResult Holds(const std::string& Text, const std::string& Part)
{
    return testing::AssertionResult(Text.find(Part) != Text.npos) << "looked for\n" << Part << "\nin\n" << Text;
}
}
