#pragma once

#include <Troupe/Object/Class.h>

namespace Troupe::Internal
{
/// Makes a class known by name. Nothing is built until someone asks, so the order of static initialisation is free.
struct FClassRegistration
{
    explicit FClassRegistration(UClass* (*StaticClass)());
};

struct FEnumRegistration
{
    FEnumRegistration(const std::type_info& Id, std::string Name, UEnum::FEntries Entries);
};

/// Every class of the program, by name, except that a class always follows its parent.
std::vector<UClass*> GetAllClasses();
/// Their number, which takes no sorting.
size_t GetNumClasses();

UClass* KeepClass(FClassSpec Spec);
UScriptStruct* KeepStruct(std::string Name, std::vector<FPropertySpec> Members);

/// Derives and registers a class that has no C++ type. Its properties need a name and a type, and no accessor.
UClass* DeriveClass(std::string Name, UClass& Super, std::vector<FPropertySpec> Properties,
                    std::vector<FStateSpec> States = {});
}
