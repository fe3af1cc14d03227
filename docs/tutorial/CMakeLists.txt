cmake_minimum_required(VERSION 3.20)
project(index C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_executable(index index.c)
