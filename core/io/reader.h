#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "core/cube/axis.h"
#include "core/cube/cube_source.h"
#include "core/io/input_file.h"
#include "core/io/open_options.h"
#include "core/io/raw_samples.h"
#include "core/io/spill.h"

namespace bandscope::io {

/// A file that is being opened.
struct Opening {
    std::shared_ptr<const InputFile> file;
    std::string_view head;  ///< Its first few thousand bytes.
    const OpenOptions& options;
    std::int64_t room = roomBytes();  ///< For modules, which have their own copy of that function.

    [[nodiscard]] const std::filesystem::path& path() const { return file->path(); }
};

struct OpenedCube {
    CubeInfo info;  ///< With no files listed, the one that was opened is its only one.
    std::shared_ptr<const Samples> samples;

    /// Set for a file of spectra that form no image, to what it is, such as "a spectral library".
    std::string listKind;
    /// Those spectra. Beside `samples`, which then has one at each pixel, they give at most their names.
    std::vector<Spectrum> spectra;
};

/// Gives nothing if the file is not of its format. If it is, but is damaged or holds no cube, it throws a FormatError
/// that says so; the caller adds the file's name. The readers are listed in readers.cpp.
using Reader = std::optional<OpenedCube>(const Opening& opening);

/// A cube with band numbers for an axis. Throws FormatError for a size of nothing, or past the limits.
[[nodiscard]] CubeInfo describeCube(std::string format, std::int64_t width, std::int64_t height, std::int64_t bands,
                                    SampleType type);

/// Without a unit, it guesses one. False, and nothing changes, unless there is one finite position for each band.
bool setAxis(CubeInfo& info, std::span<const double> positions, std::optional<Unit> unit);

[[nodiscard]] std::vector<double> evenlySpaced(Interval ends, std::size_t count);

/// Takes the axis from band names such as "376.44 Nanometers", if all begin with a number and do not just count.
void setAxisFromNames(CubeInfo& info, std::optional<Unit> unit);

/// Does nothing unless both sizes are finite and not zero. Their signs do not matter.
void setPixelSize(CubeInfo& info, double xMetres, double yMetres);

/// Throws FormatError unless the file has room for the cube's samples after `offset`.
void requireSamples(const InputFile& file, std::int64_t offset, const CubeInfo& info);
[[nodiscard]] std::int64_t storedBytesOf(const CubeInfo& info);

[[nodiscard]] OpenedCube rawCube(CubeInfo info, std::shared_ptr<const ByteSource> bytes, const RawLayout& layout);

}  // namespace bandscope::io
