#include "core/io/text_file.h"

#include <QStringConverter>
#include <algorithm>
#include <tuple>

#include "core/io/spill.h"
#include "core/io/text_cells.h"
#include "core/io/words.h"

namespace bandscope::io {

TextFile::TextFile(const ByteSource& file) : m_bytes(&file), m_whole{.end = file.size()} {
    constexpr std::string_view kUtf8Mark = "\uFEFF";
    const std::string head = file.text(0, std::min<std::int64_t>(file.size(), 4));
    if (head.starts_with(kUtf8Mark)) {
        m_whole.first = std::ssize(kUtf8Mark);
    } else if (QStringConverter::encodingForData(head)) {
        auto converted = std::make_unique<UnpackedBytes>(2 * file.size());  // Two bytes become three at most.
        m_whole.end = 0;
        decodeText(file, [&](std::string_view text) {
            converted->write(m_whole.end, std::as_bytes(std::span{text}));
            m_whole.end += std::ssize(text);
        });
        m_converted = std::move(converted);
        m_bytes = m_converted.get();
    }
}

std::string TextFile::takeLine(Piece& piece) const {
    for (std::int64_t reach = 1024;; reach *= 2) {
        const std::int64_t end = std::min(piece.first + reach, piece.end);
        const std::string text = textOf({.first = piece.first, .end = end});
        std::string_view rest = text;
        const std::string_view line = io::takeLine(rest);
        if (!rest.empty() || end == piece.end) {
            piece.first = end - std::ssize(rest);
            return std::string{line};
        }
    }
}

std::vector<TextFile::Piece> TextFile::split(Piece piece) const {
    constexpr std::int64_t kPieceBytes = 128 << 10;
    std::vector<Piece> pieces;
    while (piece.first < piece.end) {
        const std::int64_t first = piece.first;
        piece.first = std::min(first + kPieceBytes, piece.end);
        std::ignore = takeLine(piece);
        pieces.push_back({.first = first, .end = piece.first});
    }
    return pieces;
}

std::vector<std::string> TextFile::someLines() const {
    // Of very long lines, a few are enough.
    constexpr std::int64_t kEnoughBytes = 256 << 10;
    constexpr std::int64_t kFewLines = 4;
    constexpr std::int64_t kMostLines = 60;
    std::vector<std::string> lines;
    for (Piece rest = m_whole; rest.first < rest.end;) {
        const std::string line = takeLine(rest);
        if (holdsNoData(line)) {
            continue;
        }
        lines.push_back(line);
        const std::int64_t step = rest.end / std::clamp(kEnoughBytes / std::ssize(line), kFewLines, kMostLines);
        if (std::ssize(line) * 4 < step || (rest.end > kEnoughBytes && std::ssize(lines) >= kFewLines)) {
            rest.first = std::min(rest.first + step, rest.end);
            std::ignore = takeLine(rest);
        }
    }
    return lines;
}

std::int64_t TextFile::numberOfLineAt(std::int64_t offset) const {
    std::int64_t number = 1;
    for (const Piece piece : split({.first = m_whole.first, .end = offset})) {
        const std::string text = textOf(piece);
        for (std::string_view rest = text; !rest.empty(); ++number) {
            std::ignore = io::takeLine(rest);
        }
    }
    return number;
}

}  // namespace bandscope::io
