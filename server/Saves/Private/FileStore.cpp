#include "FileStore.h"

#include <ranges>

namespace Troupe
{
class FFileStore::FWrite final : public IWrite
{
public:
    explicit FWrite(FFileStore& InStore) : Store(InStore)
    {
        std::ranges::copy(Store.Departed | std::views::values, std::back_inserter(Departed));
    }

    void Run(std::vector<FSaveRow> Players, const FWriteFile& WriteFile) override
    {
        // One who has come back is in the snapshot too, which then has the last word.
        Players.insert(Players.begin(), Departed.begin(), Departed.end());
        WriteFile(std::move(Players));
    }

    void Confirm() override
    {
        for (const FSaveRow& Row : Departed)
        {
            if (Store.Departed.at(Row.Key).Document == Row.Document)
            {
                Store.UnsavedBytes -= Row.Document->size();
                Store.Departed.erase(Row.Key);
            }
        }
    }

private:
    FFileStore& Store;
    /// Those who had left when the snapshot was taken.
    std::vector<FSaveRow> Departed;
};

void FFileStore::Claim(const FPlayerRequest& Request, std::function<void(FPlayerReading)> OnRead)
{
    if (const auto Found = Departed.find(Request.Key); Found != Departed.end())
    {
        return OnRead({.Document = Found->second.Document});
    }
    const auto Document = std::make_shared<FSharedBytes>();
    Disk.Post([&Source = File, Key = Request.Key, Document] { *Document = Source.Read(Key); },
              [Document, OnRead = std::move(OnRead)](const std::string& Error)
              {
                  using enum FPlayerReading::EOutcome;
                  OnRead({Error.empty() ? Granted : Damaged, Error, *Document});
              });
}

void FFileStore::Leave(FSaveRow Row)
{
    FSaveRow& Kept = Departed[Row.Key];
    UnsavedBytes += Row.Document->size() - (Kept.Document != nullptr ? Kept.Document->size() : 0);
    Kept = std::move(Row);
}

std::unique_ptr<IPlayerStore::IWrite> FFileStore::BeginWrite()
{
    return std::make_unique<FWrite>(*this);
}
}
