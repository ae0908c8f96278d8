// frontend/support/text.h: conversion between UTF-8 and UTF-16. What is ill-formed becomes U+FFFD.
#pragma once

#include <string>
#include <string_view>

namespace hunch {

std::string to_utf8(std::u16string_view text);
std::u16string to_utf16(std::string_view text);

}  // namespace hunch
