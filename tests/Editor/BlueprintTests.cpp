#include "EditorFixture.h"

#include <fstream>

namespace Troupe::Testing
{
namespace
{
class EditingBlueprints : public FEditorTest
{
protected:
    EditingBlueprints() { Start({.BlueprintDirectory = Folder.Path}); }

    std::string Read() const
    {
        std::ifstream Stream(File, std::ios::binary);
        return {std::istreambuf_iterator(Stream), {}};
    }

    void Create() { Ask("POST", "/api/blueprints", R"({"name": "Mortar", "parent": "ATurret"})"); }
    void SetDamage(const std::string& Value)
    {
        Ask("PATCH", "/api/classes/AMortar", R"({"properties": {"TotalDamage": )" + Value + "}}");
    }

    const FLevelFolder Folder;
    const std::string File = Folder.Path + "/Mortar.lua";
};

TEST_F(EditingBlueprints, CreatesOneWhoseEditedDefaultsReachItsActorsAndItsFile)
{
    Create();
    const FValue Listed = Named(Ask("GET", "/api/classes")["classes"], "AMortar");
    EXPECT_TRUE(Listed["blueprint"].AsBool() && Listed["writes_file"].AsBool() && Listed["spawnable"].AsBool());
    const ATurret& Mortar = *World().SpawnActor<ATurret>(FindClass("AMortar"));

    SetDamage("250");
    SetDamage("300");
    EXPECT_EQ(Mortar.DamagePerSecond, 300);
    EXPECT_THAT(Read(), testing::EndsWith("\"ATurret\")\n\nDefaults { TotalDamage = 300 } -- set in the editor\n"));

    Start({.BlueprintDirectory = Folder.Path});
    EXPECT_EQ(FindClass("AMortar")->GetDefaultObject<ATurret>()->TotalDamage, 300);
}

TEST_F(EditingBlueprints, KeepsWhatWasWrittenByHandAndTextAsText)
{
    const std::string ByHand = "local Mortar = Blueprint('ATurret') -- é\r\n"
                               "Property('Motto', 'FString', { 'EditAnywhere' })\r\n";
    std::ofstream(File, std::ios::binary) << ByHand << "return Mortar";
    Session->TickFor(1);

    const std::string Motto = R"("\" } error(\"x\") --\n]]\\ 火")";
    const FValue Details = Ask("PATCH", "/api/classes/AMortar", R"({"properties": {"Motto": )" + Motto + "}}");
    EXPECT_EQ(ValueOf(Details, "Motto"), Motto);
    EXPECT_THAT(Read(), testing::AllOf(testing::StartsWith(ByHand), testing::EndsWith("editor\r\nreturn Mortar\r\n")));
}

TEST_F(EditingBlueprints, WritesEveryEditableTypeSoThatItReadsBackTheSame)
{
    const FValue Before = Ask("POST", "/api/blueprints", R"({"name": "Mortar", "parent": "ASampler"})");
    for (const FValue& Property : Before["properties"].AsArray())
    {
        if (const std::string& Name = Property["name"].AsString(); Property["editable"].AsBool())
        {
            // A struct may have members that cannot be edited, and those that an edit leaves out stay as they are.
            const FValue Value = Property["type"]["kind"] == "struct" ? FValue::Object({}) : Property["value"];
            const FValue Body = FValue::Object({{"properties", FValue::Object({{Name, Value}})}});
            EXPECT_EQ(ValueOf(Ask("PATCH", "/api/classes/AMortar", Body.ToJson()), Name), Property["value"].ToJson());
            EXPECT_THAT(Read(), HasSubstr(Name + " = "));
        }
    }
}

TEST_F(EditingBlueprints, RefusesWithTheReasonAndWritesNothing)
{
    const auto Creating = [&](const std::string& Name, const std::string& Parent)
    { return Refusal("POST", "/api/blueprints", FValue::Object({{"name", Name}, {"parent", Parent}}).ToJson()); };
    EXPECT_THAT(Creating("../Mortar", "ATurret"), HasSubstr("is no name"));
    EXPECT_THAT(Creating("Mortar", "UWorld"), HasSubstr("is not Blueprintable"));
    EXPECT_THAT(Creating("Mortar", "AMissing"), HasSubstr("AMissing"));
    EXPECT_THAT(Creating("Turret", "AActor"), HasSubstr("ATurret"));
    EXPECT_TRUE(std::filesystem::is_empty(Folder.Path));

    Create();
    const std::string Before = Read();
    EXPECT_THAT(Creating("Mortar", "AActor"), HasSubstr("there already is a Blueprint named Mortar"));
    EXPECT_THAT(Refusal("PATCH", "/api/classes/AMortar", R"({"properties": {"TotalDamage": "much"}})"),
                HasSubstr("422 "));
    EXPECT_EQ(Read(), Before);

    Start({});
    EXPECT_THAT(Creating("Other", "ATurret"), HasSubstr("409 start the server with --blueprints"));
}
}
}
