#pragma once

#include <Troupe/Internal/Bytes.h>

#include <flatbuffers/flatbuffers.h>

#include <string_view>

// FlatBuffers leaves out what is empty, and reads it back as null. These make it empty again.

namespace Troupe
{
template <class T>
std::span<const T> View(const flatbuffers::Vector<T>* Vector)
{
    return Vector != nullptr ? std::span<const T>(Vector->data(), Vector->size()) : std::span<const T>();
}

inline std::string_view View(const flatbuffers::String* String)
{
    return String != nullptr ? std::string_view(String->c_str(), String->size()) : std::string_view();
}

template <class T, class F>
void ForEach(const flatbuffers::Vector<flatbuffers::Offset<T>>* Tables, F&& Visit)
{
    for (uint32 Index = 0; Tables != nullptr && Index < Tables->size(); ++Index)
    {
        Visit(*Tables->Get(Index));
    }
}

template <class T>
flatbuffers::Offset<flatbuffers::Vector<T>> AddVector(flatbuffers::FlatBufferBuilder& Builder, std::span<const T> Items)
{
    return Items.empty() ? 0 : Builder.CreateVector(Items.data(), Items.size());
}

/// Null unless the bytes are a sound T. The limit on tables stops a buffer whose offsets all point at the same ones
/// from being slow to read.
template <class T>
const T* Verify(FBytesView Bytes)
{
    constexpr uint32 MaxDepth = 8;
    flatbuffers::Verifier Verifier(Bytes.data(), Bytes.size(), MaxDepth, static_cast<uint32>(Bytes.size() / 8 + 1));
    return Verifier.VerifyBuffer<T>(nullptr) ? flatbuffers::GetRoot<T>(Bytes.data()) : nullptr;
}
}
