#include <Troupe/Saves/Handover.h>

#include "FlatViews.h"
#include "Packing.h"
#include "SaveFile.h"

#include <Handover_generated.h>

namespace Troupe
{
namespace
{
FBytes CopyOf(const flatbuffers::Vector<uint8>* Bytes)
{
    return {View(Bytes).begin(), View(Bytes).end()};
}
}

FBytes FHandover::Encode() const
{
    flatbuffers::FlatBufferBuilder Builder;
    std::vector<flatbuffers::Offset<Reload::Player>> Flat;
    Flat.reserve(Players.size());
    for (const FPlayer& Each : Players)
    {
        Flat.push_back(Reload::CreatePlayerDirect(Builder, static_cast<uint64>(Each.Controller), Each.Name.c_str(),
                                                  Each.Address.c_str(), &Each.ResumeToken, Each.SecondsSinceJoin,
                                                  Each.PlayerId, Each.SaveKey.c_str(), &Each.Kept));
    }
    std::vector<flatbuffers::Offset<Reload::Blueprint>> Scripts;
    Scripts.reserve(Blueprints.size());
    for (const auto& [Name, Text] : Blueprints)
    {
        Scripts.push_back(Reload::CreateBlueprint(Builder, Builder.CreateString(Name), Builder.CreateString(Text)));
    }
    Reload::FinishHandoverBuffer(Builder,
                                 Reload::CreateHandoverDirect(Builder, FormatVersion, FSaveFile::FormatVersion, &World,
                                                              &Kept, &Flat, FirstEpoch, LastEpoch, Reloads, &Scripts,
                                                              Lease.c_str(), LeaseEnd, bDraining));
    return {Builder.GetBufferPointer(), Builder.GetBufferPointer() + Builder.GetSize()};
}

FHandover FHandover::Decode(FBytesView Bytes)
{
    const auto* Flat = Verify<Reload::Handover>(Bytes);
    RequireSound(Flat != nullptr);
    if (Flat->version() > FormatVersion || Flat->save_version() > FSaveFile::FormatVersion)
    {
        throw FError("it is from a newer Troupe than this binary's");
    }
    FHandover Handover{CopyOf(Flat->world()), CopyOf(Flat->kept()), {}, Flat->first_epoch(),
                       Flat->last_epoch(),    Flat->reloads(),      {}, std::string(View(Flat->lease())),
                       Flat->lease_end(),     Flat->draining()};
    ForEach(Flat->players(),
            [&](const Reload::Player& Each)
            {
                Handover.Players.push_back({FActorId{Each.controller()}, std::string(View(Each.name())),
                                            std::string(View(Each.address())), CopyOf(Each.resume_token()),
                                            Each.seconds_since_join(), Each.player_id(),
                                            std::string(View(Each.save_key())), CopyOf(Each.kept())});
            });
    ForEach(Flat->blueprints(),
            [&](const Reload::Blueprint& Each) { Handover.Blueprints.emplace(View(Each.name()), View(Each.text())); });
    return Handover;
}
}
