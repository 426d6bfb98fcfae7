#include "Draft.h"

#include "Options.h"
#include "SuperCalls.h"
#include "TypeNames.h"

#include <absl/strings/ascii.h>

namespace Troupe::Scripts
{
namespace
{
/// Null unless a file's top level is running.
thread_local FDraft* DraftBeingRead = nullptr;

/// Where the declarations' upvalue keeps the tables that they have handed out.
constexpr int ClassField = 1;
constexpr int FirstStateField = 2;

template <class E>
E TakeFlags(FOptions& Options, std::initializer_list<std::pair<const char*, E>> Known)
{
    E Flags{};
    std::ranges::for_each(Known, [&](const auto& Flag) { Flags |= Options.TakeFlag(Flag.first) ? Flag.second : E{}; });
    return Flags;
}

#define TROUPE_FLAG(Name) {#Name, Name}

FDraft& GetDraft(lua_State* L, bool bStarted = true)
{
    FDraft* Draft = DraftBeingRead;
    if (Draft == nullptr)
    {
        throw FError("declarations belong at the top level of the file");
    }
    if (Draft->Parent.empty() == bStarted)
    {
        throw FError("a file calls Blueprint once, before its other declarations");
    }
    constexpr int64 StepsPerDeclaration = 500;
    FMachine::Of(L).Charge(StepsPerDeclaration);
    return *Draft;
}

std::string GetName(lua_State* L, int Index)
{
    return CheckName(std::string(GetText(L, Index)));
}

/// Returns the table for the file to define functions in.
int HandOutTable(lua_State* L, int Field, const FDraft& Draft, const std::string& State)
{
    lua_newtable(L);
    PushSuper(L, Draft.GetClassName(), State);
    lua_setfield(L, -2, "Super");
    lua_pushvalue(L, -1);
    lua_rawseti(L, lua_upvalueindex(1), Field);
    return 1;
}

int DeclareBlueprint(lua_State* L)
{
    using enum EClassFlags;
    FDraft& Draft = GetDraft(L, false);
    FOptions Options(L, 2);
    Draft.Place = GetPlace(L);
    Draft.Flags = TakeFlags<EClassFlags>(Options, {TROUPE_FLAG(Abstract), TROUPE_FLAG(Transient)});
    Draft.Metadata = Options.TakeMetadata({"ToolTip"});
    Options.Finish();
    Draft.Parent = GetName(L, 1);
    return HandOutTable(L, ClassField, Draft, "");
}

int DeclareDefaults(lua_State* L)
{
    GetDraft(L).Defaults.push_back({.Place = GetPlace(L), .Values = FOptions(L, 1).TakeRest()});
    return 0;
}

int DeclareComponent(lua_State* L)
{
    FDraft& Draft = GetDraft(L);
    const bool bNew = lua_type(L, 2) == LUA_TSTRING;
    FOptions Options(L, bNew ? 3 : 2);
    const std::optional<FValue> Replicated = Options.Take("Replicated");
    Draft.Defaults.push_back({GetPlace(L), GetName(L, 1), bNew ? GetName(L, 2) : "",
                              Replicated ? std::optional(Replicated->AsBool()) : std::nullopt, Options.TakeRest()});
    return 0;
}

ELifetimeCondition ReadCondition(const std::string& Name)
{
    constexpr std::array<std::string_view, 8> Names{"None",          "InitialOnly",    "OwnerOnly",      "SkipOwner",
                                                    "SimulatedOnly", "AutonomousOnly", "InitialOrOwner", "Never"};
    static_assert(Names.size() == COND_Never + 1);
    const auto* Found = std::ranges::find(Names, Name);
    return Found != Names.end() ? static_cast<ELifetimeCondition>(Found - Names.begin())
                                : throw FError("there is no Condition named " + Name);
}

int DeclareProperty(lua_State* L)
{
    using enum EPropertyFlags;
    FDraft& Draft = GetDraft(L);
    Internal::FPropertySpec Spec{.Name = GetName(L, 1), .Type = &GetType(GetText(L, 2))};
    FOptions Options(L, 3);
    Spec.Flags = TakeFlags<EPropertyFlags>(
        Options, {TROUPE_FLAG(Replicated), TROUPE_FLAG(Transient), TROUPE_FLAG(SaveGame), TROUPE_FLAG(EditAnywhere),
                  TROUPE_FLAG(EditDefaultsOnly), TROUPE_FLAG(EditInstanceOnly), TROUPE_FLAG(VisibleAnywhere),
                  TROUPE_FLAG(VisibleDefaultsOnly), TROUPE_FLAG(VisibleInstanceOnly), TROUPE_FLAG(BlueprintReadOnly),
                  TROUPE_FLAG(BlueprintReadWrite)});
    Spec.Flags |= EnumHasAnyFlags(Spec.Flags, BlueprintReadOnly) ? None : BlueprintReadWrite;
    Spec.Condition = ReadCondition(Options.Take("Condition").value_or("None").AsString());
    Spec.Quantize = Options.Take("Quantize").value_or(0).AsDouble();
    Spec.Metadata =
        Options.TakeMetadata({"Category", "ToolTip", "DisplayName", "ClampMin", "ClampMax", "SaveIfChanged"});
    const std::optional<FValue> Default = Options.Take("Default");
    Options.Finish();
    if ((Spec.Condition != COND_None || Spec.Quantize != 0) && !EnumHasAnyFlags(Spec.Flags, Replicated))
    {
        throw FError("Condition and Quantize need Replicated");
    }
    if (Default)
    {
        Draft.Defaults.push_back({.Place = GetPlace(L), .Values = {{Spec.Name, *Default}}, .bInDeclaration = true});
    }
    Draft.Properties.push_back({GetPlace(L), std::move(Spec)});
    return 0;
}

void AddParameter(Internal::FFunctionSpec& Spec, const std::string& Text)
{
    constexpr size_t MaxParameters = 32;
    const size_t End = Text.find_last_of(" *>");
    if (End == std::string::npos || Spec.Parameters.size() == MaxParameters)
    {
        throw FError("a function has up to 32 parameters, each a type and a name such as \"int32 Amount\"");
    }
    const std::string Name = CheckName(Text.substr(End + 1));
    Spec.Parameters.push_back(
        std::ranges::count(Spec.Parameters, Name) == 0 ? Name : throw FError("two parameters are named " + Name));
    Spec.ParameterTypes.push_back(&GetType(Text.substr(0, End + 1)));
}

int DeclareFunction(lua_State* L)
{
    using enum EFunctionFlags;
    FDraft& Draft = GetDraft(L);
    Internal::FFunctionSpec Spec{.Name = GetName(L, 1)};
    FOptions Options(L, 2);
    Spec.Flags = TakeFlags<EFunctionFlags>(
        Options, {TROUPE_FLAG(Server), TROUPE_FLAG(Client), TROUPE_FLAG(NetMulticast), TROUPE_FLAG(Reliable),
                  TROUPE_FLAG(Stateful), TROUPE_FLAG(BlueprintCallable), TROUPE_FLAG(BlueprintPure)});
    Spec.Metadata = Options.TakeMetadata({"Category", "ToolTip", "DisplayName"});
    const FValue Parameters = Options.Take("Parameters").value_or(FValue::Array({}));
    std::ranges::for_each(Parameters.AsArray(), [&](const FValue& Each) { AddParameter(Spec, Each.AsString()); });
    const std::optional<FValue> Result = Options.Take("Returns");
    Spec.ResultType = Result ? &GetType(Result->AsString()) : nullptr;
    const bool bUnreliable = Options.TakeFlag("Unreliable");
    Options.Finish();

    const auto Has = [&](EFunctionFlags Flag) { return EnumHasAnyFlags(Spec.Flags, Flag) ? 1 : 0; };
    const int Receivers = Has(Server) + Has(Client) + Has(NetMulticast);
    if (Receivers != Has(Reliable) + (bUnreliable ? 1 : 0) || Receivers + Has(Stateful) > 1 ||
        (Receivers > 0 && Result))
    {
        throw FError("an RPC is one of Server, Client and NetMulticast, and one of Reliable and Unreliable; it returns "
                     "nothing, and is not Stateful");
    }
    Draft.Functions.push_back({GetPlace(L), std::move(Spec)});
    return 0;
}

#undef TROUPE_FLAG

int DeclareState(lua_State* L)
{
    FDraft& Draft = GetDraft(L);
    FOptions Options(L, 2);
    const Internal::FStateSpec Spec{GetName(L, 1), Options.Take("Parent").value_or("").AsString(),
                                    Options.TakeFlag("Auto"), Options.TakeFlag("Replace")};
    Options.Finish();
    if (std::ranges::any_of(Draft.States,
                            [&](const FDraft::FState& Other) { return FName(Other.Spec.Name) == FName(Spec.Name); }))
    {
        throw FError("the state " + Spec.Name + " is declared twice");
    }
    Draft.States.push_back({{GetPlace(L), Spec}});
    return HandOutTable(L, FirstStateField + static_cast<int>(Draft.States.size()) - 1, Draft, Spec.Name);
}

/// A file has its own globals, and reads the shared ones through them.
void PushEnvironment(lua_State* L, int Declarations)
{
    lua_newtable(L);
    for (const luaL_Reg& Each :
         {luaL_Reg{"Blueprint", Guarded<DeclareBlueprint>}, luaL_Reg{"Defaults", Guarded<DeclareDefaults>},
          luaL_Reg{"Component", Guarded<DeclareComponent>}, luaL_Reg{"Property", Guarded<DeclareProperty>},
          luaL_Reg{"Function", Guarded<DeclareFunction>}, luaL_Reg{"State", Guarded<DeclareState>}})
    {
        lua_pushvalue(L, Declarations);
        lua_pushcclosure(L, Each.func, 1);
        lua_setfield(L, -2, Each.name);
    }
    lua_newtable(L);
    lua_pushglobaltable(L);
    lua_setfield(L, -2, "__index");
    lua_pushboolean(L, 0);
    lua_setfield(L, -2, "__metatable");
    lua_setmetatable(L, -2);
}

FMethods CollectMethods(lua_State* L, int Declarations, int Field)
{
    FMethods Methods;
    lua_rawgeti(L, Declarations, Field) == LUA_TTABLE ? void()
                                                      : throw FError("it has used another file's declarations");
    for (lua_pushnil(L); lua_next(L, -2) != 0; lua_pop(L, 1))
    {
        if (lua_isfunction(L, -1))
        {
            const std::string Name = GetName(L, -2);
            Methods[Name] = std::make_shared<FScriptFunction>(L, -1, Name);
        }
    }
    lua_pop(L, 1);
    return Methods;
}

void RunFile(lua_State* L, FDraft& Draft)
{
    constexpr int Declarations = 1;
    constexpr std::string_view ByteOrderMark = "\xEF\xBB\xBF";
    const std::string_view Code =
        std::string_view(Draft.Text).substr(Draft.Text.starts_with(ByteOrderMark) ? ByteOrderMark.size() : 0);
    lua_newtable(L);
    if (luaL_loadbufferx(L, Code.data(), Code.size(), ("@" + Draft.Name + ".lua").c_str(), "t") != LUA_OK)
    {
        lua_error(L);
    }
    PushEnvironment(L, Declarations);
    lua_setupvalue(L, -2, 1);
    lua_call(L, 0, 0);
    if (Draft.Parent.empty())
    {
        throw FError("it has to call Blueprint(\"AParent\")");
    }
    Draft.Methods = CollectMethods(L, Declarations, ClassField);
    for (int Field = FirstStateField; FDraft::FState & State : Draft.States)
    {
        State.Methods = CollectMethods(L, Declarations, Field++);
    }
}
}

std::string CheckName(std::string Name)
{
    // Lua cuts the name of a file short in errors beyond this.
    constexpr size_t MaxNameBytes = 55;
    const auto IsLetter = [](char Symbol) { return absl::ascii_isalnum(Symbol) || Symbol == '_'; };
    if (Name.empty() || Name.size() > MaxNameBytes || absl::ascii_isdigit(Name[0]) ||
        !std::ranges::all_of(Name, IsLetter))
    {
        throw FError(FValue(Name.substr(0, 2 * MaxNameBytes)).ToJson() +
                     " is no name: that is up to 55 ASCII letters, digits and underscores, and starts with no digit");
    }
    return Name;
}

std::shared_ptr<const FDraft> FDraft::Read(FMachine& Machine, const std::string& Name, const std::string& Text)
{
    const std::string File = Name + ".lua";
    Concerning(File, [&] { CheckName(Name); });
    if (Text.size() > MaxBytes)
    {
        throw FError(File + ": a Blueprint has at most " + std::to_string(MaxBytes) + " bytes");
    }
    const auto Draft = std::make_shared<FDraft>(FDraft{Name, Text});
    DraftBeingRead = Draft.get();
    const std::optional<FFault> Fault = Machine.Run([&](lua_State* L) { RunFile(L, *Draft); });
    DraftBeingRead = nullptr;
    if (Fault)
    {
        throw FError(HasPlace(Fault->Text) ? Fault->Text : File + ": " + Fault->Text);
    }
    return Draft;
}
}
