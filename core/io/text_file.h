#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/io/byte_source.h"

namespace bandscope::io {

/// The lines of a text file, read a few at a time, so that it may be larger than the memory. They come as UTF-8, but
/// with any invalid bytes left in: pass what the user will see through decodeText.
class TextFile {
public:
    /// Whole lines.
    struct Piece {
        std::int64_t first = 0;
        std::int64_t end = 0;
    };

    /// The file outlives this.
    explicit TextFile(const ByteSource& file);

    [[nodiscard]] Piece whole() const { return m_whole; }
    [[nodiscard]] std::string textOf(Piece piece) const { return m_bytes->text(piece.first, piece.end - piece.first); }
    /// Takes the first line off the piece.
    [[nodiscard]] std::string takeLine(Piece& piece) const;
    /// Into pieces that are worth a thread.
    [[nodiscard]] std::vector<Piece> split(Piece piece) const;
    /// Lines that hold data, from all over the text, since titles may be many.
    [[nodiscard]] std::vector<std::string> someLines() const;
    /// Counted from 1.
    [[nodiscard]] std::int64_t numberOfLineAt(std::int64_t offset) const;

private:
    const ByteSource* m_bytes;
    std::unique_ptr<const ByteSource> m_converted;
    Piece m_whole;
};

}  // namespace bandscope::io
