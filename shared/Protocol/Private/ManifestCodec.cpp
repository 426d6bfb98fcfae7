#include <Troupe/Protocol/Manifest.h>

#include "FlatViews.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Protocol/Bits.h>

#include <Manifest_generated.h>

namespace Troupe
{
namespace
{
static_assert(static_cast<int>(Wire::Kind::Class) == static_cast<int>(ETypeKind::Class));
static_assert(static_cast<int>(Wire::Condition::InitialOrOwner) == COND_InitialOrOwner);

constexpr size_t MaxNameBytes = 256;
/// In the order of Wire::Direction.
constexpr std::array Directions = {EFunctionFlags::Server, EFunctionFlags::Client, EFunctionFlags::NetMulticast};

/// A vector of tables, one for each item.
template <class Items, class F>
auto AddTables(flatbuffers::FlatBufferBuilder& Builder, const Items& From, F&& Add)
{
    std::vector<decltype(Add(From.front()))> Tables;
    Tables.reserve(From.size());
    for (const auto& Item : From)
    {
        Tables.push_back(Add(Item));
    }
    return AddVector(Builder, std::span(std::as_const(Tables)));
}

auto EncodeType(flatbuffers::FlatBufferBuilder& Builder, const FNetType& Type)
{
    const auto Members = AddTables(Builder, Type.Members,
                                   [&](const FNetMember& Member)
                                   {
                                       return Wire::CreateMember(Builder, Builder.CreateSharedString(Member.Name),
                                                                 Member.Type->Index, Wire::Condition{Member.Condition},
                                                                 Member.bHasRule, Member.bAlwaysNotify);
                                   });
    const auto Enumerators =
        AddTables(Builder, Type.Enumerators, [&](const auto& Entry)
                  { return Wire::CreateEnumerator(Builder, Builder.CreateSharedString(Entry.first), Entry.second); });
    return Wire::CreateType(Builder, static_cast<Wire::Kind>(Type.Kind), Builder.CreateSharedString(Type.Name),
                            Type.Step, Type.bComponent, Type.Element != nullptr ? Type.Element->Index : 0, Members,
                            Enumerators);
}

auto EncodeClass(flatbuffers::FlatBufferBuilder& Builder, const FNetClass& Class)
{
    const auto Functions =
        AddTables(Builder, Class.Functions,
                  [&](const FNetFunction& Function)
                  {
                      const auto Direction = std::ranges::find(Directions, Function.Flags & ~EFunctionFlags::Reliable);
                      return Wire::CreateFunction(Builder, Builder.CreateSharedString(Function.Name),
                                                  static_cast<Wire::Direction>(Direction - Directions.begin()),
                                                  Function.IsReliable(), Function.Parameters->Index);
                  });
    return Wire::CreateClass(Builder, Builder.CreateSharedString(Class.Name),
                             Class.Parent != nullptr ? Class.Parent->Index + 1 : 0, static_cast<Wire::Role>(Class.Role),
                             Class.State->Index, Functions);
}

std::string DecodeName(const flatbuffers::String* Name)
{
    if (View(Name).size() > MaxNameBytes)
    {
        throw FError("the name " + std::string(View(Name).substr(0, 40)) + "... is longer than 256 bytes");
    }
    return std::string(View(Name));
}

template <class T>
const T* GetEarlier(const std::deque<T>& Entries, size_t Index)
{
    if (Index >= Entries.size())
    {
        ThrowMalformed("an entry refers to one that does not come before it");
    }
    return &Entries[Index];
}

FNetType DecodeType(const Wire::Type& From, const FManifest& Manifest)
{
    FNetType Type{.Kind = static_cast<ETypeKind>(From.kind()), .Name = DecodeName(From.name())};
    Type.Step = Type.Kind == ETypeKind::Float || Type.Kind == ETypeKind::Double ? From.step() : 0;
    Type.bComponent = Type.Kind == ETypeKind::Object && From.is_component();
    Type.Element = Internal::IsContainer(Type.Kind) ? GetEarlier(Manifest.GetTypes(), From.element()) : nullptr;
    ForEach(Type.Kind == ETypeKind::Struct ? From.members() : nullptr,
            [&](const Wire::Member& Member)
            {
                Type.Members.push_back({DecodeName(Member.name()), GetEarlier(Manifest.GetTypes(), Member.type()),
                                        static_cast<ELifetimeCondition>(Member.condition()), Member.has_rule(),
                                        Member.always_notify()});
            });
    ForEach(From.enumerators(), [&](const Wire::Enumerator& Entry)
            { Type.Enumerators.emplace_back(DecodeName(Entry.name()), Entry.value()); });
    return Type;
}

FNetClass DecodeClass(const Wire::Class& From, const FManifest& Manifest)
{
    FNetClass Class{.Name = DecodeName(From.name()),
                    .Parent = From.parent() != 0 ? GetEarlier(Manifest.GetClasses(), From.parent() - 1) : nullptr,
                    .Role = static_cast<EClassRole>(From.role()),
                    .State = GetEarlier(Manifest.GetTypes(), From.state())};
    ForEach(From.functions(),
            [&](const Wire::Function& Function)
            {
                if (Function.direction() > Wire::Direction::MAX)
                {
                    ThrowMalformed("an RPC has no direction");
                }
                const EFunctionFlags Reliable = Function.reliable() ? EFunctionFlags::Reliable : EFunctionFlags::None;
                Class.Functions.push_back({DecodeName(Function.name()),
                                           Directions[static_cast<size_t>(Function.direction())] | Reliable,
                                           GetEarlier(Manifest.GetTypes(), Function.parameters())});
            });
    return Class;
}
}

FBytes FManifest::Encode() const
{
    flatbuffers::FlatBufferBuilder Builder;
    const auto TypeTables = AddTables(Builder, Types, [&](const FNetType& Type) { return EncodeType(Builder, Type); });
    const auto ClassTables =
        AddTables(Builder, Classes, [&](const FNetClass& Class) { return EncodeClass(Builder, Class); });
    Builder.Finish(Wire::CreateManifest(Builder, Builder.CreateString(Game), TickRate, History, MaxCallBytes,
                                        TypeTables, ClassTables, Version));
    return {Builder.GetBufferPointer(), Builder.GetBufferPointer() + Builder.GetSize()};
}

FManifest FManifest::Decode(FBytesView Bytes, int32 MaxNesting)
{
    const FBytes Aligned(Bytes.begin(), Bytes.end());
    const auto* From = Verify<Wire::Manifest>(Aligned);
    if (From == nullptr || !(From->tick_rate() >= 1) || From->tick_rate() > 1000 || From->history() == 0 ||
        From->version() == 0 || From->version() > ProtocolVersion)
    {
        ThrowMalformed("the manifest is malformed");
    }
    FManifest Manifest(MaxNesting);
    Manifest.Version = From->version();
    Manifest.Game = DecodeName(From->game());
    Manifest.TickRate = From->tick_rate();
    Manifest.History = From->history();
    Manifest.MaxCallBytes = From->max_call_bytes();
    ForEach(From->types(), [&](const Wire::Type& Type) { Manifest.AddType(DecodeType(Type, Manifest)); });
    ForEach(From->classes(), [&](const Wire::Class& Class) { Manifest.AddClass(DecodeClass(Class, Manifest)); });
    return Manifest;
}
}
