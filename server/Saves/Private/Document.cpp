#include "Document.h"

#include "FlatViews.h"
#include "Packing.h"

#include <Save_generated.h>
#include <absl/container/flat_hash_map.h>

namespace Troupe
{
namespace
{
using flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;
using FFlatNames = flatbuffers::Vector<Offset<flatbuffers::String>>;

static_assert(static_cast<int>(Save::Kind::MAX) == static_cast<int>(ETypeKind::Class));
static_assert(static_cast<int>(Save::Role::MAX) == static_cast<int>(ERole::PlayerState));

template <class T, class F>
auto AddTables(FlatBufferBuilder& Builder, const std::vector<T>& Items, F&& Add)
{
    std::vector<std::invoke_result_t<F, const T&>> Tables(Items.size());
    std::ranges::transform(Items, Tables.begin(), Add);
    return Builder.CreateVector(Tables);
}

Offset<FFlatNames> AddPath(FlatBufferBuilder& Builder, const FNamePath& Path)
{
    return Path.empty() ? 0 : Builder.CreateVectorOfStrings(Path);
}

Offset<Save::Type> AddType(FlatBufferBuilder& Builder, const FSavedType& Type)
{
    const auto AddMember = [&](const FSavedMember& Member)
    {
        return Save::CreateMemberDirect(Builder, Member.Name.c_str(), Member.Type,
                                        Member.ClassDefault ? &*Member.ClassDefault : nullptr);
    };
    const auto AddEnumerator = [&](const auto& Entry)
    { return Save::CreateEnumeratorDirect(Builder, Entry.first.c_str(), Entry.second); };
    return Save::CreateType(Builder, static_cast<Save::Kind>(Type.Kind), Builder.CreateString(Type.Name), Type.Element,
                            AddTables(Builder, Type.Members, AddMember),
                            AddTables(Builder, Type.Enumerators, AddEnumerator));
}

Offset<Save::Layout> AddLayout(FlatBufferBuilder& Builder, const FLayout& Layout)
{
    const auto Types = AddTables(Builder, Layout.Types, [&](const FSavedType& Type) { return AddType(Builder, Type); });
    return Save::CreateLayout(Builder, Types, Builder.CreateVectorOfStrings(Layout.DefaultSubobjects));
}

Offset<Save::Record> AddRecord(FlatBufferBuilder& Builder, const FSavedObject& Record, uint32 Layout)
{
    return Save::CreateRecord(
        Builder, Layout, static_cast<Save::Role>(Record.Role), Record.Id, AddPath(Builder, Record.Path),
        Record.Name.empty() ? 0 : Builder.CreateString(Record.Name), Record.Holder, Record.LifeSpan, Record.NamesMade,
        Record.bTickToggled, Record.bRegistered, Record.bReplicates, Builder.CreateVector(Record.Values));
}

Offset<Save::Link> AddLink(FlatBufferBuilder& Builder, const FLink& Link)
{
    return Save::CreateLink(Builder, Link.Id, AddPath(Builder, Link.Path), Builder.CreateVectorOfStrings(Link.Slot),
                            static_cast<Save::Kind>(Link.Kind), Builder.CreateVector(Link.Target));
}

FNamePath ToNames(const FFlatNames* Names)
{
    FNamePath Path;
    ForEach(Names, [&](const flatbuffers::String& Name) { Path.push_back(Name.str()); });
    return Path;
}

FBytes ToBytes(const flatbuffers::Vector<uint8>* Vector)
{
    return {View(Vector).begin(), View(Vector).end()};
}

FSavedType ReadType(const Save::Type& Flat, uint32 NumTypes)
{
    FSavedType Type{static_cast<ETypeKind>(Flat.kind()), Flat.name()->str(), Flat.element()};
    RequireSound(Flat.kind() <= Save::Kind::MAX && Type.Element < NumTypes);
    for (const Save::Member* Member : *Flat.members())
    {
        RequireSound(Member->type() < NumTypes);
        Type.Members.push_back({Member->name()->str(), Member->type()});
        if (Member->class_default() != nullptr)
        {
            Type.Members.back().ClassDefault = ToBytes(Member->class_default());
        }
    }
    for (const Save::Enumerator* Enumerator : *Flat.enumerators())
    {
        Type.Enumerators.emplace_back(Enumerator->name()->str(), Enumerator->value());
    }
    return Type;
}

std::shared_ptr<const FLayout> ReadLayout(const Save::Layout& Flat)
{
    FLayout Layout{.DefaultSubobjects = ToNames(Flat.default_subobjects())};
    for (const Save::Type* Type : *Flat.types())
    {
        Layout.Types.push_back(ReadType(*Type, Flat.types()->size()));
    }
    RequireSound(!Layout.Types.empty() && Layout.Types[0].Kind == ETypeKind::Struct);
    return std::make_shared<const FLayout>(std::move(Layout));
}

FSavedObject ReadRecord(const Save::Record& Flat, const std::vector<std::shared_ptr<const FLayout>>& Layouts)
{
    RequireSound(Flat.layout() < Layouts.size() && Flat.role() <= Save::Role::MAX && Flat.id() != 0);
    FSavedObject Record{{Flat.id(), Flat.holder(), Flat.life_span(), Flat.names_made(), static_cast<ERole>(Flat.role()),
                         Flat.tick_toggled(), Flat.registered(), Flat.replicates()},
                        Layouts[Flat.layout()],
                        ToNames(Flat.path()),
                        std::string(View(Flat.name())),
                        ToBytes(Flat.values())};
    RequireSound(Record.Path.empty() == (Record.Role != ERole::Subobject));
    return Record;
}

void RequireRoom(size_t Bytes)
{
    if (Bytes > FDocument::MaxBytes)
    {
        throw FError("a world or a player takes more than " + std::to_string(FDocument::MaxBytes) + " bytes");
    }
}
}

void FDocument::Append(const FDocument& Other)
{
    Records.insert(Records.end(), Other.Records.begin(), Other.Records.end());
    Links.insert(Links.end(), Other.Links.begin(), Other.Links.end());
}

FBytes FDocument::Encode() const
{
    FlatBufferBuilder Builder;
    absl::flat_hash_map<const FLayout*, uint32> Indices;
    std::vector<Offset<Save::Layout>> Layouts;
    const auto AddWithLayout = [&](const FSavedObject& Record)
    {
        RequireRoom(Builder.GetSize() + Record.Values.size());
        const auto [Index, bNew] = Indices.try_emplace(Record.Layout.get(), Layouts.size());
        if (bNew)
        {
            Layouts.push_back(AddLayout(Builder, *Record.Layout));
        }
        return AddRecord(Builder, Record, Index->second);
    };
    const auto FlatRecords = AddTables(Builder, Records, AddWithLayout);
    const auto FlatLinks = AddTables(Builder, Links, [&](const FLink& Link) { return AddLink(Builder, Link); });
    Save::FinishDocumentBuffer(Builder, Save::CreateDocument(Builder, TimeSeconds, NamesMade,
                                                             Builder.CreateVector(Layouts), FlatRecords, FlatLinks));
    RequireRoom(Builder.GetSize());
    return {Builder.GetBufferPointer(), Builder.GetBufferPointer() + Builder.GetSize()};
}

FDocument FDocument::Decode(FBytesView Bytes)
{
    const auto* Flat = Verify<Save::Document>(Bytes);
    RequireSound(Flat != nullptr);

    std::vector<std::shared_ptr<const FLayout>> Layouts;
    ForEach(Flat->layouts(), [&](const Save::Layout& Layout) { Layouts.push_back(ReadLayout(Layout)); });
    FDocument Document{Flat->time_seconds(), Flat->names_made()};
    ForEach(Flat->records(),
            [&](const Save::Record& Record) { Document.Records.push_back(ReadRecord(Record, Layouts)); });
    for (const Save::Link* Link : *Flat->links())
    {
        RequireSound(Link->kind() == Save::Kind::Object || Link->kind() == Save::Kind::Class);
        Document.Links.push_back({Link->id(), ToNames(Link->path()), ToNames(Link->slot()),
                                  static_cast<ETypeKind>(Link->kind()), ToBytes(Link->target())});
    }
    return Document;
}
}
