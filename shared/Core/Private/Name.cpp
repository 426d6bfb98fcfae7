#include <Troupe/Core/Name.h>

FName::FName(FString InText) : Text(InText == "None" ? FString() : std::move(InText)), Hash(GetTypeHash(Text)) {}
