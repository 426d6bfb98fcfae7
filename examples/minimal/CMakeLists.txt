cmake_minimum_required(VERSION 3.25)
project(Minimal LANGUAGES CXX)

find_package(Troupe REQUIRED)
troupe_add_game(minimal MODE ACampMode
    HEADERS Campfire.h Camper.h CampMode.h
    SOURCES Campfire.cpp Camper.cpp CampMode.cpp)
