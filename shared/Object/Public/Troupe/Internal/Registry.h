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
/// Changes whenever a class comes, goes or is defined anew.
uint64 GetClassesRevision();

UClass* KeepClass(FClassSpec Spec);
UScriptStruct* KeepStruct(std::string Name, std::vector<FPropertySpec> Members);

/// These three are FDerivedClasses's.
void ListDerivedClass(UClass& Class);
void UnlistDerivedClass(const UClass& Class);
void NoteClassChanged();
}
