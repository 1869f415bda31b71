cmake_minimum_required(VERSION 3.22)
project(Strings LANGUAGES CXX)

find_package(Lawsmith 0.1 REQUIRED)
lawsmith_add_plugin(strings strings.cpp)
