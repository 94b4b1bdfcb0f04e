#include "core/io/scatter.h"

#include <QtEndian>
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define BANDSCOPE_SSE2
#endif

namespace bandscope::io {
namespace {

constexpr int kVectorBytes = 16;
constexpr int kPixelsAtOnce = 256;

#ifdef BANDSCOPE_SSE2

template <int kBytes>
void interleave(__m128i a, __m128i b, __m128i& low, __m128i& high) {
    low = kBytes == 1   ? _mm_unpacklo_epi8(a, b)
          : kBytes == 2 ? _mm_unpacklo_epi16(a, b)
          : kBytes == 4 ? _mm_unpacklo_epi32(a, b)
                        : _mm_unpacklo_epi64(a, b);
    high = kBytes == 1   ? _mm_unpackhi_epi8(a, b)
           : kBytes == 2 ? _mm_unpackhi_epi16(a, b)
           : kBytes == 4 ? _mm_unpackhi_epi32(a, b)
                         : _mm_unpackhi_epi64(a, b);
}

#endif

/// Only whole cache lines are streamed.
void streamBytes(const std::byte* from, std::size_t count, std::byte* to) {
    std::size_t done = 0;
#ifdef BANDSCOPE_SSE2
    done = std::min(count, -reinterpret_cast<std::uintptr_t>(to) % kCacheLineBytes);
    std::memcpy(to, from, done);
    for (const std::size_t end = count - ((count - done) % kCacheLineBytes); done < end; done += kVectorBytes) {
        _mm_stream_si128(reinterpret_cast<__m128i*>(to + done),
                         _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + done)));
    }
#endif
    std::memcpy(to + done, from + done, count - done);
}

void storeLine(const std::byte* from, SampleType type, int count, std::byte* to, const Destination& as, Stores stores) {
    if (stores == Stores::Streamed && type == as.type) {
        streamBytes(from, count * bytesOf(type), to);
    } else {
        convertSamples(from, type, count, to, as);
    }
}

/// Turns lines of pixels whose samples are far apart into lines whose samples lie side by side. Neighbouring lines,
/// such as the bands of BIP, are gathered as many at a time as fill a vector register.
template <int kBytes>
class LineGatherer {
public:
    LineGatherer(const RawLayout& layout, int count, const Destination& out, Stores stores)
        : m_layout(layout), m_count(count), m_out(out), m_stores(stores) {}

    void add(const std::byte* from, std::byte* to) {
        if (m_waiting > 0 && from != m_from + (std::ptrdiff_t{m_waiting} * kBytes)) {
            flush();
        }
        m_from = m_waiting == 0 ? from : m_from;
        m_to[m_waiting++] = to;
        if (m_waiting == kLines) {
            flush();
        }
    }

    void flush() {
        const bool staged = m_layout.type != m_out.type || m_stores == Stores::Streamed;
        Lines lines = m_to;
        for (int line = 0; staged && line < kLines; ++line) {
            lines[line] = m_gathered[line].data();
        }
        const int done = m_waiting == kLines ? transposeSquares(m_from, m_layout.xBytes, m_count, lines) : 0;
        for (int line = 0; line < m_waiting; ++line) {
            gather(m_from + (std::ptrdiff_t{line} * kBytes), m_layout.xBytes, {done, m_count}, lines[line]);
            if (m_layout.bigEndian) {
                qbswap<kBytes>(lines[line], m_count, lines[line]);
            }
            if (staged) {
                storeLine(lines[line], m_layout.type, m_count, m_to[line], m_out, m_stores);
            }
        }
        m_waiting = 0;
    }

private:
    static constexpr int kLines = kVectorBytes / kBytes;
    using Lines = std::array<std::byte*, kLines>;

    static void gather(const std::byte* from, std::int64_t stepBytes, IndexRange pixels, std::byte* to) {
        if (stepBytes == kBytes) {
            std::copy(from + (pixels.first * stepBytes), from + (pixels.end * stepBytes),
                      to + (pixels.first * stepBytes));
            return;
        }
        for (std::int64_t x = pixels.first; x < pixels.end; ++x) {
            std::memcpy(to + (x * kBytes), from + (x * stepBytes), kBytes);
        }
    }

    /// Gives how many pixels it has done.
    static int transposeSquares([[maybe_unused]] const std::byte* from, [[maybe_unused]] std::int64_t stepBytes,
                                [[maybe_unused]] int count, [[maybe_unused]] Lines lines) {
        std::int64_t x = 0;
#ifdef BANDSCOPE_SSE2
        for (; x + kLines <= count; x += kLines) {
            __m128i square[kLines];
            for (int i = 0; i < kLines; ++i) {
                square[i] = _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + ((x + i) * stepBytes)));
            }
            for (int round = 1; round < kLines; round *= 2) {
                __m128i mixed[kLines];
                for (std::size_t i = 0; i < kLines / 2; ++i) {
                    interleave<kBytes>(square[i], square[i + (kLines / 2)], mixed[2 * i], mixed[(2 * i) + 1]);
                }
                for (int i = 0; i < kLines; ++i) {
                    square[i] = mixed[i];
                }
            }
            for (int i = 0; i < kLines; ++i) {
                _mm_storeu_si128(reinterpret_cast<__m128i*>(lines[i] + (x * kBytes)), square[i]);
            }
        }
#endif
        return static_cast<int>(x);
    }

    const RawLayout& m_layout;
    int m_count;
    const Destination& m_out;
    Stores m_stores;
    int m_waiting = 0;
    const std::byte* m_from = nullptr;
    Lines m_to{};
    std::array<std::array<std::byte, std::size_t{kPixelsAtOnce} * kBytes>, kLines> m_gathered;
};

template <int kBytes>
void gatherLines(const std::byte* samples, const RawLayout& layout, Extent extent, std::span<const WantedBand> bands,
                 const Destination& out, Stores stores) {
    const bool bandsFirst = layout.bandBytes < std::abs(layout.yBytes);
    const auto bandCount = static_cast<int>(bands.size());
    for (int x = 0; x < extent.width; x += kPixelsAtOnce) {
        const Destination to = out.from(0, x, 0);
        LineGatherer<kBytes> gatherer{layout, std::min(kPixelsAtOnce, extent.width - x), out, stores};
        for (int outer = 0; outer < (bandsFirst ? extent.height : bandCount); ++outer) {
            for (int inner = 0; inner < (bandsFirst ? bandCount : extent.height); ++inner) {
                const auto [band, place] = bands[bandsFirst ? inner : outer];
                const int y = bandsFirst ? outer : inner;
                gatherer.add(samples + layout.offsetOf(x, y, band),
                             to.data + (place * to.bandBytes) + (y * to.rowBytes));
            }
        }
        gatherer.flush();
    }
}

}  // namespace

void scatter(const std::byte* samples, const RawLayout& layout, Extent extent, std::span<const WantedBand> bands,
             const Destination& out, Stores stores) {
    const auto bytes = static_cast<std::int64_t>(bytesOf(layout.type));
    if (layout.xBytes != bytes || layout.bigEndian) {
        const auto gather = bytes == 1   ? &gatherLines<1>
                            : bytes == 2 ? &gatherLines<2>
                            : bytes == 4 ? &gatherLines<4>
                                         : &gatherLines<8>;
        gather(samples, layout, extent, bands, out, stores);
    } else {
        for (const auto [band, place] : bands) {
            for (int y = 0; y < extent.height; ++y) {
                storeLine(samples + layout.offsetOf(0, y, band), layout.type, extent.width, out.at(place, 0, y), out,
                          stores);
            }
        }
    }
#ifdef BANDSCOPE_SSE2
    _mm_sfence();  // Another thread, or the GPU, reads them next.
#endif
}

}  // namespace bandscope::io
