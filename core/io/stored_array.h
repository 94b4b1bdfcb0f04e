#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/io/raw_samples.h"

namespace bandscope::io {

using Shape = std::vector<std::int64_t>;

/// How an array's numbers lie in its file.
struct Storage {
    SampleType type = SampleType::Float32;
    bool bigEndian = false;
    Shape chunk;      ///< The size of the pieces that it is kept in. None if it is in one piece.
    Shape stepBytes;  ///< Along each dimension, within a piece.
    std::int64_t offset = 0;
    /// The bytes of the piece that begins at these indices. It may be called from several threads at once.
    std::function<std::shared_ptr<const ByteSource>(const Shape& corner)> bytesAt;
};

struct Attribute {
    std::string text;
    std::vector<double> numbers;
};

/// A variable of a MATLAB, HDF5 or netCDF file: numbers, a text, or a group that has only attributes.
struct StoredArray {
    std::string name;                       ///< Its whole path.
    Shape shape;                            ///< As the file's own language shows it.
    SampleType type = SampleType::Float32;  ///< As declared. Storage may be narrower.
    bool columnMajor = false;
    std::string text;
    std::map<std::string, Attribute> attributes;  ///< By their names in lower case.
    std::vector<std::string> dimensions;          ///< For each, its name or the path of its coordinates. May be empty.
    std::function<Storage()> storage;             ///< Empty unless it holds numbers.

    /// No more than the greatest int64.
    [[nodiscard]] std::int64_t count() const;
    /// The last part of its path, in lower case.
    [[nodiscard]] std::string leafName() const;
    /// Of the first of these attributes that it has. Otherwise empty.
    [[nodiscard]] const Attribute& attribute(std::initializer_list<const char*> names) const;

    /// Its values as an image. `roles` has x, y or b for a dimension, and any other letter for one that stays at
    /// `fixedIndex`, or at 0 if it has no more.
    [[nodiscard]] std::shared_ptr<const Samples> samples(const Storage& stored, std::string_view roles,
                                                         std::int64_t fixedIndex = 0) const;
    [[nodiscard]] RawLayout layout(const Storage& stored, std::string_view roles, std::int64_t fixedIndex = 0) const;
    /// All values of an array with at most two dimensions above 1, with the last of those running fastest.
    [[nodiscard]] std::vector<double> values() const;
};

[[nodiscard]] Shape denseSteps(const Shape& shape, SampleType type, bool columnMajor);

/// Storage in one piece of bytes that are at hand.
[[nodiscard]] Storage denseStorage(const StoredArray& array, SampleType type, bool bigEndian,
                                   std::shared_ptr<const ByteSource> bytes, std::int64_t offset);

/// The lines of a MATLAB array of characters.
[[nodiscard]] std::string textOfMatlabCharacters(const StoredArray& characters);

inline constexpr std::size_t kMostArrays = 100'000;
inline constexpr int kDeepestGroup = 32;

/// Throws FormatError for a name too long to be repeated in the path of each of many variables.
void requireShortName(std::int64_t bytes);

}  // namespace bandscope::io
