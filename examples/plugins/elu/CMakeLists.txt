cmake_minimum_required(VERSION 3.22)
project(Elu LANGUAGES CXX)

find_package(Lawsmith 0.1 REQUIRED)
lawsmith_add_plugin(elu)
lawsmith_add_vector_sources(elu elu.cpp)
