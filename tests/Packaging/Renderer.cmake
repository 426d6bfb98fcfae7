cmake_minimum_required(VERSION 3.25)
project(Renderer LANGUAGES C)

find_package(Troupe REQUIRED)
add_executable(renderer Renderer.c)
target_link_libraries(renderer PRIVATE Troupe::C)
