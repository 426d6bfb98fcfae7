#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace Troupe
{
/// One JSON value, with a line for each object. `Path` is a data folder or a save file. Throws FError if it holds no
/// sound save.
void WriteSaveAsJson(const std::string& Path, const std::function<void(std::string_view)>& WriteLine);
}
